//! Pointers, as a variable and a count of leaves into it.

use hlslc_dxil::is_leaf_type;
use hlslc_llvm::{CastOp, Constant, Flags, InstId, Op, Type, TypeId, Value, ValueKind};
use smallvec::{SmallVec, smallvec};

use super::variables::Step;
use super::{Leaves, Part, Result, Scalarizer};
use crate::shapes::is_flat;

const REINTERPRETS: &str = "reads or writes memory as a type of another shape";

#[derive(Clone, PartialEq)]
pub(super) enum Storage {
    /// One flat array for each field. The root only names them.
    Split,
    /// As declared, and accessed a leaf at a time.
    Kept,
    /// As declared, and seen by other libraries, so accessed as it was.
    Shared,
    /// Chosen at run time, with the address of each leaf.
    Chosen(Leaves),
}

#[derive(Clone)]
pub(super) struct Address {
    /// A pointer to the whole variable.
    pub root: Value,
    pub storage: Storage,
    /// The same address in the new body, if the variable is as declared.
    pub whole: Option<Value>,
    offset: i64,
    /// Indices that are not constant, each with the leaves that one step moves.
    terms: SmallVec<[(Value, u64); 2]>,
}

impl Address {
    fn new(root: Value, storage: Storage) -> Box<Address> {
        let whole = matches!(storage, Storage::Kept | Storage::Shared).then_some(root);
        Box::new(Address { root, storage, whole, offset: 0, terms: SmallVec::new() })
    }
}

impl Scalarizer<'_> {
    fn pointee(&self, pointer_ty: TypeId) -> Result<TypeId> {
        self.types().pointee(pointer_ty).ok_or("casts a number to a pointer")
    }

    /// For memory whose address leaves the function, or comes from outside.
    fn exposed_storage(&self) -> Storage {
        if self.profile.stage == hlslc_dxil::Stage::Library { Storage::Shared } else { Storage::Kept }
    }

    fn storage_of(&self, variable: Value, ty: TypeId) -> Storage {
        match is_flat(self.types(), ty) {
            _ if self.variables.escaping.contains(&variable) => self.exposed_storage(),
            true => Storage::Kept,
            false => Storage::Split,
        }
    }

    pub(super) fn allocate(&mut self, inst: InstId, align: u32) -> Result<Box<Address>> {
        let (pointer_ty, ty) = (self.old[inst].ty, self.pointee(self.old[inst].ty)?);
        let storage = self.storage_of(inst.value(), ty);
        let root = match storage {
            Storage::Split => self.builder.body.create(Op::Alloca { align }, Flags::NONE, pointer_ty, &[], 0).value(),
            _ => self.builder.alloca(ty, align),
        };
        Ok(Address::new(root, storage))
    }

    /// Memory in which a matrix is put together or taken apart.
    pub(super) fn temporary(&mut self, ty: TypeId) -> Box<Address> {
        Address::new(self.builder.alloca(ty, 0), Storage::Kept)
    }

    /// The address that a call or a choice gave, from its new values.
    pub(super) fn address_from(&mut self, pointer_ty: TypeId, pointers: Leaves) -> Box<Address> {
        match pointers[..] {
            [pointer] if self.builder.type_of(pointer) == pointer_ty => Address::new(pointer, self.exposed_storage()),
            _ => Address::new(self.builder.undef(pointer_ty), Storage::Chosen(pointers)),
        }
    }

    /// Of a pointer of the old body.
    pub(super) fn address(&mut self, pointer: Value) -> Result<Box<Address>> {
        let module = &self.builder.module;
        match (pointer.kind(), module.constants.lookup(pointer)) {
            (ValueKind::Inst(inst), _) => match &self.parts[inst.index()] {
                Part::Address(address) => Ok(address.clone()),
                _ => Err("casts a number to a pointer"),
            },
            (ValueKind::Global(global), _) => Ok(Address::new(pointer, self.storage_of(pointer, module[global].ty))),
            (_, Some(Constant::Expression { op: op @ (Op::GetElementPtr | Op::Cast(_)), operands, .. })) => {
                self.derive(op, module.type_of_constant(pointer), &Leaves::from_slice(operands))
            }
            _ => Ok(Address::new(pointer, self.exposed_storage())),
        }
    }

    /// The result, of type `pointer_ty`, of a `getelementptr` or of a cast of a pointer.
    pub(super) fn derive(&mut self, op: Op, pointer_ty: TypeId, operands: &[Value]) -> Result<Box<Address>> {
        let mut ty = self.pointee(self.old_type(operands[0]))?;
        let (mut address, indices) = (self.address(operands[0])?, self.wholes(&operands[1..])?);
        if let Some(whole) = &mut address.whole {
            *whole = self.builder.emit(op, Flags::NONE, pointer_ty, &[&[*whole], &indices[..]].concat());
        }
        for (position, index) in indices.into_iter().enumerate() {
            let constant = self.builder.as_signed(index).or(index.is_constant().then_some(0));
            let types = &self.builder.module.types;
            if let (Type::Struct { .. }, Some(field), 1..) = (types.get(ty), constant, position) {
                address.offset = address.offset.wrapping_add_unsigned(self.counts.before(types, ty, field as u64));
                ty = types.member(ty, field as u64).ok_or(REINTERPRETS)?;
                continue;
            }
            ty = if position == 0 { ty } else { types.member(ty, 0).ok_or(REINTERPRETS)? };
            let stride = self.count(ty);
            match constant {
                Some(index) => address.offset = address.offset.wrapping_add(index.wrapping_mul(stride as i64)),
                None => address.terms.push((self.builder.resize_int(index, TypeId::I32, true), stride)),
            }
        }
        Ok(address)
    }

    /// A pointer to the leaf that is `leaf` places after `address`. It has the type that the variable gives the leaf.
    pub(super) fn leaf_pointer(&mut self, address: &Address, leaf: usize) -> Result<Value> {
        let offset = address.offset.wrapping_add(leaf as i64);
        if let Storage::Chosen(pointers) = &address.storage {
            let pointer = pointers.get(offset as usize).filter(|_| address.terms.is_empty());
            return pointer.copied().ok_or("indexes an aggregate that it chooses at run time");
        }
        let (steps, ty) = self.locate(address, offset)?;
        if address.storage == Storage::Split {
            return self.variables.leaf_pointer(self.builder, address.root, &steps, ty);
        }
        let index = |step: &Step| match *step {
            Step::Field(field) => self.builder.i32(field),
            Step::Index { index, .. } => index,
        };
        let path: Leaves = steps.iter().map(index).collect();
        Ok(if path.is_empty() { address.root } else { self.builder.member_pointer(address.root, &path) })
    }

    /// The way from the root to a leaf, and the leaf's type. An address outside the variable wraps into it.
    fn locate(&mut self, address: &Address, mut offset: i64) -> Result<(SmallVec<[Step; 4]>, TypeId)> {
        let (mut ty, mut terms) = (self.pointee(self.builder.type_of(address.root))?, address.terms.clone());
        let mut steps = SmallVec::new();
        while !is_leaf_type(self.types(), ty) {
            let length = self.types().member_count(ty).ok_or(REINTERPRETS)?;
            let field = matches!(self.types().get(ty), Type::Struct { .. })
                .then(|| self.field_at(ty, &mut offset))
                .transpose()?;
            ty = self.types().member(ty, field.unwrap_or(0).into()).ok_or(REINTERPRETS)?;
            if let Some(field) = field {
                steps.push(Step::Field(field));
                continue;
            }
            let size = i64::try_from(self.count(ty)).ok().filter(|&size| size != 0).ok_or(REINTERPRETS)?;
            let mut index = self.builder.i32(offset.div_euclid(size) as u32);
            offset = offset.rem_euclid(size);
            terms.retain(|&mut (term, stride)| {
                let moves_elements = stride % size as u64 == 0;
                if moves_elements {
                    index = self.builder.scale_and_add(term, (stride / size as u64) as u32, index);
                }
                !moves_elements
            });
            let is_outside = self.builder.as_int(index).is_some_and(|index| index >= length);
            steps.push(Step::Index { index: if is_outside { Value::I32_ZERO } else { index }, length });
        }
        if terms.is_empty() { Ok((steps, ty)) } else { Err(REINTERPRETS) }
    }

    /// The field that holds the leaf at `offset`, which then counts from that field.
    fn field_at(&mut self, ty: TypeId, offset: &mut i64) -> Result<u32> {
        let mut rest = (*offset as u64).checked_rem(self.count(ty)).ok_or(REINTERPRETS)?;
        let types = &self.builder.module.types;
        for (field, &member) in (0..).zip(types.fields(ty)) {
            let Some(beyond) = rest.checked_sub(self.counts.of(types, member)) else {
                *offset = rest as i64;
                return Ok(field);
            };
            rest = beyond;
        }
        Err(REINTERPRETS)
    }

    /// The old `pointer` as one new one, of the same type.
    pub(super) fn whole_pointer(&mut self, pointer: Value) -> Result<Value> {
        let (address, pointer_ty) = (self.address(pointer)?, self.old_type(pointer));
        if address.storage == Storage::Shared || !is_leaf_type(self.types(), self.pointee(pointer_ty)?) {
            return address.whole.ok_or("passes on an aggregate that it chooses at run time");
        }
        let leaf = self.leaf_pointer(&address, 0)?;
        Ok(self.cast_pointer(leaf, pointer_ty))
    }

    fn cast_pointer(&mut self, pointer: Value, pointer_ty: TypeId) -> Value {
        let [from, to] = [self.builder.type_of(pointer), pointer_ty].map(|ty| self.types().address_space(ty));
        self.builder.cast(if from == to { CastOp::BitCast } else { CastOp::AddrSpaceCast }, pointer, pointer_ty)
    }

    /// A choice among pointers stays one if they point to flat memory. Otherwise each leaf gets its own.
    pub(super) fn types_to_choose(&mut self, pointer_ty: TypeId) -> Result<Vec<TypeId>> {
        let (ty, space) = (self.pointee(pointer_ty)?, self.types().address_space(pointer_ty).unwrap_or(0));
        if is_flat(self.types(), ty) {
            return Ok(vec![pointer_ty]);
        }
        Ok(self.leaf_types(ty)?.into_iter().map(|leaf| self.builder.module.types.pointer(leaf, space)).collect())
    }

    pub(super) fn pointers_to_choose(&mut self, pointer: Value) -> Result<Leaves> {
        let types = self.types_to_choose(self.old_type(pointer))?;
        if self.builder.is_undef(pointer) {
            return Ok(types.into_iter().map(|ty| self.builder.undef(ty)).collect());
        }
        if types == [self.old_type(pointer)] {
            return Ok(smallvec![self.whole_pointer(pointer)?]);
        }
        let address = self.address(pointer)?;
        let pointers = types.into_iter().enumerate().map(|(leaf, ty)| {
            let pointer = self.leaf_pointer(&address, leaf)?;
            Ok(self.cast_pointer(pointer, ty))
        });
        pointers.collect()
    }
}
