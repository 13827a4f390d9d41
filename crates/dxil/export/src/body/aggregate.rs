//! Copies, flat casts and initialiser lists: everything that moves a value leaf by leaf or as a block.

use hlslc_hl::{ExprId, Reshape, Type, TypeId};
use hlslc_llvm::{self as llvm, CastOp, Value};

use super::place::{Address, Place};
use super::{Emitter, Values};
use crate::constant::MAX_LEAVES;

/// A scalar or an object.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    value: Value,
    ty: TypeId,
}

impl Emitter<'_, '_> {
    /// Converts `source` to the type of `target`, and stores it there.
    pub(super) fn assign(&mut self, target: Place, source: Place) {
        match (target, source) {
            (Place::Memory(to), Place::Memory(from)) if self.differ_in_coherence(to, from) => {
                let handle = self.handle(source);
                let resource = self.handle_to_resource(handle, to.ty);
                self.store(target, resource);
            }
            _ if !self.exporter.is_aggregate(target.ty()) => {
                let value = self.converted_value(source, target.ty());
                self.store(target, value);
            }
            (Place::Memory(target), Place::Memory(source)) if self.lie_alike(target, source) => {
                self.copy_memory(target, source);
            }
            _ => {
                let (leaves, target) = (self.reshaped_leaves(source, target.ty()), self.in_memory(target));
                self.store_leaves(target, &mut leaves.into_iter());
            }
        }
    }

    /// Whether the same bytes mean the same at both addresses.
    pub(super) fn lie_alike(&self, first: Address, second: Address) -> bool {
        let has_orientation = self.program.types.is_matrix(self.program.types.innermost(first.ty));
        first.ty == second.ty && (first.orientation == second.orientation || !has_orientation)
    }

    /// `source` as a value of `ty`, which is not an aggregate.
    pub(super) fn converted_value(&mut self, source: Place, ty: TypeId) -> Value {
        let types = &self.program.types;
        if source.ty() == ty {
            self.load(source)
        } else if types.numeric(source.ty()).is_some() && types.numeric(ty).is_some() {
            let value = self.load(source);
            self.convert_numeric(value, source.ty(), ty)
        } else {
            let leaves = self.reshaped_leaves(source, ty);
            self.value_from_leaves(ty, &mut leaves.into_iter())
        }
    }

    /// The leaves that a conversion of `source` to `ty` keeps.
    fn reshaped_leaves(&mut self, source: Place, ty: TypeId) -> Vec<Leaf> {
        let (count, mut leaves) = (self.program.types.leaf_count(ty), Vec::new());
        if count > MAX_LEAVES {
            self.exporter.unsupported(self.span, "a conversion of so many elements");
            return leaves;
        }
        self.read_leaves(source, count as usize, &mut leaves);
        if let (Reshape::Splat, Some(&only)) = (self.program.types.reshape(source.ty(), ty), leaves.first()) {
            leaves.resize(count as usize, only);
        }
        leaves
    }

    pub(super) fn joined_leaves(&mut self, operands: &[ExprId]) -> Vec<Leaf> {
        let mut leaves = Vec::with_capacity(operands.len());
        for &operand in operands {
            let operand = self.place(operand);
            self.read_leaves(operand, MAX_LEAVES as usize + 1, &mut leaves);
        }
        if leaves.len() > MAX_LEAVES as usize {
            self.exporter.unsupported(self.span, "an initializer of so many elements");
        }
        leaves
    }

    /// Appends the leaves of `source`, and stops once there are at least `wanted` in all.
    fn read_leaves(&mut self, source: Place, wanted: usize, leaves: &mut Vec<Leaf>) {
        let ty = source.ty();
        if let Some(numeric) = self.program.types.numeric(ty) {
            let (value, ty) = (self.load(source), TypeId::scalar(numeric.scalar));
            leaves.extend(self.scalars(value, numeric).into_iter().map(|value| Leaf { value, ty }));
        } else if self.program.types.object(ty).is_some() && !self.exporter.is_aggregate(ty) {
            leaves.push(Leaf { value: self.load(source), ty });
        }
        let is_unbounded = self.program.types.flat_length(ty).is_none();
        for index in 0..if is_unbounded { u32::MAX } else { self.part_count(ty) } {
            if leaves.len() >= wanted {
                break;
            }
            let part = self.part(source, index);
            self.read_leaves(part, wanted, leaves);
        }
    }

    /// Fills `target` from the next leaves. They run out only after an error.
    pub(super) fn store_leaves(&mut self, target: Address, leaves: &mut impl ExactSizeIterator<Item = Leaf>) {
        if !self.exporter.is_aggregate(target.ty) && target.ty != TypeId::STRING {
            let value = self.value_from_leaves(target.ty, leaves);
            return self.store(Place::Memory(target), value);
        }
        for index in 0..self.part_count(target.ty) {
            if leaves.len() == 0 {
                break;
            }
            let part = self.part(Place::Memory(target), index);
            let part = self.in_memory(part);
            self.store_leaves(part, leaves);
        }
    }

    /// Makes a value of `ty`, which is not an aggregate, from the next leaves.
    pub(super) fn value_from_leaves(&mut self, ty: TypeId, leaves: &mut impl Iterator<Item = Leaf>) -> Value {
        let Some(numeric) = self.program.types.numeric(ty) else { return self.convert_leaf(leaves.next(), ty) };
        let scalar = TypeId::scalar(numeric.scalar);
        let scalars: Values = (0..numeric.shape.count()).map(|_| self.convert_leaf(leaves.next(), scalar)).collect();
        self.compose(numeric, &scalars)
    }

    fn convert_leaf(&mut self, leaf: Option<Leaf>, ty: TypeId) -> Value {
        let types = &self.program.types;
        match leaf {
            Some(leaf) if leaf.ty == ty => leaf.value,
            Some(leaf) if self.exporter.is_descriptor(leaf.ty) => self.handle_to_resource(leaf.value, ty),
            Some(leaf) if types.numeric(leaf.ty).is_some() && types.numeric(ty).is_some() => {
                self.convert_numeric(leaf.value, leaf.ty, ty)
            }
            // Objects that differ only in how their elements are stored share an LLVM type.
            Some(leaf) => leaf.value,
            None => {
                let ty = self.exporter.value_type(ty);
                self.llvm().constants.undef(ty)
            }
        }
    }

    /// How many fields or elements an aggregate has, if any of them has leaves.
    pub(super) fn part_count(&self, ty: TypeId) -> u32 {
        let types = &self.program.types;
        match types.get(ty) {
            _ if types.leaf_count(ty) == 0 || !self.exporter.is_aggregate(ty) => 0,
            Type::Struct(id) => types[id].fields.len() as u32,
            _ => types.element(ty).map_or(0, |(_, count)| count),
        }
    }

    pub(super) fn part(&mut self, aggregate: Place, index: u32) -> Place {
        if self.program.types.as_struct(aggregate.ty()).is_some() {
            let record = self.in_memory(aggregate);
            return Place::Memory(self.field(record, index));
        }
        let index = self.i32(index);
        self.element(aggregate, index)
    }

    fn copy_memory(&mut self, target: Address, source: Address) {
        if self.program.types.leaf_count(target.ty) == 0 {
            return;
        }
        let spaces = [target, source].map(|address| self.address_space(address.pointer));
        let name = format!("llvm.memcpy.p{}i8.p{}i8.i64", spaces[0], spaces[1]);
        let [target_bytes, source_bytes] = spaces.map(|space| self.llvm().types.pointer(llvm::TypeId::I8, space));
        let parameters = [target_bytes, source_bytes, llvm::TypeId::I64, llvm::TypeId::I32, llvm::TypeId::I1];
        let ty = self.llvm().types.function(llvm::TypeId::VOID, &parameters);
        let memcpy = self.exporter.operations.named(&mut self.exporter.module.llvm, name, ty);

        let size = self.exporter.size_of(target.ty);
        let size = self.llvm().constants.i64(size);
        let target = self.builder().cast(CastOp::BitCast, target.pointer, target_bytes);
        let source = self.builder().cast(CastOp::BitCast, source.pointer, source_bytes);
        let (alignment, is_volatile) = (Value::I32_ONE, Value::FALSE);
        self.builder().call(memcpy, &[target, source, size, alignment, is_volatile]);
    }

    pub(super) fn address_space(&mut self, pointer: Value) -> u32 {
        let ty = self.llvm_type_of(pointer);
        self.llvm().types.address_space(ty).expect("an address holds a pointer")
    }
}
