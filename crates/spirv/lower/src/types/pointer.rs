//! Reads and writes memory that has a SPIR-V type, a scalar, vector or matrix at a time.

use hlslc_hl::{Numeric, Shape, Swizzle, Type, TypeId};
use hlslc_llvm::Value;
use hlslc_spec::Orientation;
use hlslc_walk::Step;
use smallvec::SmallVec;
use spirv::{MemoryAccess, Op, Scope};

use super::{Form, Leaves, Rule, Types};
use crate::template::{Code, Effect, Instruction};

/// What all the accesses through one pointer have in common.
#[derive(Clone, Copy, Debug)]
pub struct Memory {
    pub rule: Rule,
    /// That of a load.
    pub effect: Effect,
    /// Whether accesses must state their alignment, as those by address do.
    pub is_physical: bool,
    /// Whether accesses must say that they are coherent, as under the Vulkan memory model.
    pub is_coherent: bool,
    /// Among whom.
    pub scope: Scope,
}

impl Memory {
    pub fn new(rule: Rule, effect: Effect) -> Memory {
        Memory { rule, effect, is_physical: false, is_coherent: false, scope: Scope::QueueFamily }
    }

    /// Appends the memory operands. `coherence` is the flag that makes this kind of access coherent.
    pub fn qualify(self, access: Instruction, alignment: u32, coherence: MemoryAccess) -> Instruction {
        let mut flags = MemoryAccess::empty();
        flags.set(MemoryAccess::ALIGNED, self.is_physical);
        flags.set(coherence | MemoryAccess::NON_PRIVATE_POINTER, self.is_coherent);
        let access = if flags.is_empty() { access } else { access.literal(flags.bits()) };
        let access = if self.is_physical { access.literal(alignment) } else { access };
        if self.is_coherent { access.constant(self.scope as u32) } else { access }
    }
}

/// An access chain that follows HL types. Nothing is emitted until it is used.
#[derive(Clone, Debug)]
pub struct Pointer {
    base: Value,
    indices: SmallVec<[Value; 8]>,
    /// The index of a row that has been selected from a [`Form::ColumnArray`]. It follows that of the column.
    row: Option<Value>,
    /// Whether this is a row whose components are elements of an array.
    is_scattered: bool,
    /// A multiple of its lowest bit is known to be the address. 0 if only the scalars' own alignment is known.
    offset_bits: u32,
    pub ty: TypeId,
    pub orientation: Orientation,
    pub memory: Memory,
}

impl Pointer {
    /// `base` is a pointer or a handle, and `indices` lead from it to a `ty`.
    pub fn new(base: Value, indices: &[Value], ty: TypeId, orientation: Orientation, memory: Memory) -> Pointer {
        Pointer {
            base,
            indices: indices.into(),
            row: None,
            is_scattered: false,
            offset_bits: 0,
            ty,
            orientation,
            memory,
        }
    }

    /// Says that the address is a multiple of `alignment`, unless that is 0.
    pub fn aligned_to(self, alignment: u32) -> Pointer {
        Pointer { offset_bits: alignment, ..self }
    }

    /// Whether one SPIR-V pointer can stand for it.
    pub fn is_contiguous(&self) -> bool {
        self.row.is_none()
    }

    pub fn follow(&mut self, code: &mut Code<'_>, types: &mut Types<'_>, path: &[Step]) {
        for &step in path {
            match step {
                Step::Field(field) => self.select_field(code, types, field),
                Step::Index(index) => self.select_element(code, types, index),
            }
        }
    }

    fn select_field(&mut self, code: &mut Code<'_>, types: &mut Types<'_>, field: u32) {
        // The address in a buffer pointer is the pointer.
        if types.is_buffer_pointer(self.ty) {
            return;
        }
        if self.offset_bits != 0
            && let Type::Struct(id) = types.program.types.get(self.ty)
        {
            self.offset_bits |= types.struct_layout(id, self.memory.rule).offsets[field as usize];
        }
        let structure = types.program.types.as_struct(self.ty).expect("a field is of a struct");
        let variable = &structure.fields[field as usize].variable;
        self.indices.push(code.ir.i32(field));
        (self.ty, self.orientation) = (variable.ty, variable.storing.orientation);
    }

    /// Selects an element of an array, a row of a matrix or a component of a vector.
    fn select_element(&mut self, code: &mut Code<'_>, types: &mut Types<'_>, index: Value) {
        if self.offset_bits != 0 {
            let count = code.ir.as_int(index).map_or(1, |index| index as u32);
            self.offset_bits = match types.program.types.get(self.ty) {
                Type::Array { element, .. } => {
                    self.offset_bits
                        | types.array_stride(element, self.orientation, self.memory.rule).wrapping_mul(count)
                }
                _ => 0,
            };
        }
        let types = &types.program.types;
        let (element, length) = types.element(self.ty).expect("an index is of something with elements");
        let outer = types.numeric(std::mem::replace(&mut self.ty, element));
        // A constant past the end of a vector or matrix would make the module invalid.
        let is_past_end = outer.is_some() && code.ir.as_int(index).is_some_and(|index| index >= length.into());
        let index = if is_past_end { Value::I32_ZERO } else { index };
        let form = outer.map(|numeric| Form::of(numeric, self.orientation, self.memory.rule));
        self.is_scattered = match form {
            Some(Form::ColumnArray { .. }) => true,
            Some(Form::Spread(_)) => length == 1,
            _ => false,
        };
        match form {
            Some(Form::ColumnArray { .. }) => self.row = Some(index),
            Some(_) if length == 1 => {}
            _ => self.indices.extend([Some(index), self.row.take()].into_iter().flatten()),
        }
    }

    /// The pointer to one leaf of a scalar, vector or matrix.
    pub fn component(&self, code: &mut Code<'_>, types: &mut Types<'_>, leaf: u32) -> Pointer {
        let mut part = self.clone();
        let positions: &[u32] = match types.program.types.numeric(self.ty).map(|numeric| numeric.shape) {
            Some(Shape::Vector(_)) => &[leaf],
            Some(Shape::Matrix { columns, .. }) => &[leaf / u32::from(columns), leaf % u32::from(columns)],
            _ => &[],
        };
        for &position in positions {
            let index = code.ir.i32(position);
            part.select_element(code, types, index);
        }
        part
    }

    /// The pointer as a value. It must not be to a row of a matrix.
    pub fn value(&self, code: &mut Code<'_>) -> Value {
        code.access_chain(self.base, &self.indices)
    }

    /// Appends the leaves that it points to, or those of them that `swizzle` picks.
    pub fn load(&self, code: &mut Code<'_>, types: &mut Types<'_>, swizzle: Option<Swizzle>, leaves: &mut Leaves) {
        let Some(swizzle) = swizzle else {
            return self.for_each_part(code, types, &mut |code, types, part| part.load_part(code, types, leaves));
        };
        let picked = swizzle.components();
        if picked.len() > 1 && matches!(self.numeric(types), Some(Numeric { shape: Shape::Vector(_), .. })) {
            let mut whole = Leaves::new();
            self.load(code, types, None, &mut whole);
            return leaves.extend(picked.iter().map(|&leaf| whole[usize::from(leaf)]));
        }
        picked.iter().for_each(|&leaf| self.component(code, types, leaf.into()).load_part(code, types, leaves));
    }

    /// Writes no component but those that `swizzle` picks.
    pub fn store(&self, code: &mut Code<'_>, types: &mut Types<'_>, swizzle: Option<Swizzle>, mut leaves: &[Value]) {
        let count = types.program.types.leaf_count(self.ty) as u8;
        if let Some(swizzle) = swizzle.filter(|swizzle| !swizzle.components().iter().copied().eq(0..count)) {
            for (&position, &leaf) in swizzle.components().iter().zip(leaves) {
                self.component(code, types, position.into()).store_part(code, types, &[leaf]);
            }
            return;
        }
        self.for_each_part(code, types, &mut |code, types, part| {
            let own = leaves.split_off(..types.program.types.leaf_count(part.ty) as usize);
            part.store_part(code, types, own.expect("there is a leaf for each"));
        });
    }

    fn numeric(&self, types: &Types<'_>) -> Option<Numeric> {
        types.program.types.numeric(self.ty)
    }

    /// Visits what one instruction can move, in the order of leaves.
    fn for_each_part<'a>(
        &self,
        code: &mut Code<'_>,
        types: &mut Types<'a>,
        visit: &mut impl FnMut(&mut Code<'_>, &mut Types<'a>, &Pointer),
    ) {
        let hl = &types.program.types;
        let count = match hl.as_struct(self.ty) {
            _ if hl.leaf_count(self.ty) == 0 => 0,
            Some(_) if types.is_buffer_pointer(self.ty) => return visit(code, types, self),
            Some(structure) => structure.fields.len() as u32,
            None if hl.is_array(self.ty) || self.is_scattered => hl.element(self.ty).map_or(0, |(_, length)| length),
            None => return visit(code, types, self),
        };
        for position in 0..count {
            let mut part = self.clone();
            if hl.as_struct(self.ty).is_some() {
                part.select_field(code, types, position);
            } else {
                let index = code.ir.i32(position);
                part.select_element(code, types, index);
            }
            part.for_each_part(code, types, visit);
        }
    }

    fn qualify(&self, types: &mut Types<'_>, access: Instruction, coherence: MemoryAccess) -> Instruction {
        if !self.memory.is_physical && !self.memory.is_coherent {
            return access;
        }
        let known = self.offset_bits & self.offset_bits.wrapping_neg();
        let alignment = types.extent(self.ty, self.orientation, Rule::Scalar).alignment.max(known);
        self.memory.qualify(access, alignment, coherence)
    }

    fn load_part(&self, code: &mut Code<'_>, types: &mut Types<'_>, leaves: &mut Leaves) {
        let rule = self.memory.rule;
        let ty = types.of(code.spirv, self.ty, self.orientation, rule);
        let load = Instruction::new(Op::Load).value(self.value(code)).inferred(types.ir_type(code, self.ty, ty));
        let load = self.qualify(types, load, MemoryAccess::MAKE_POINTER_VISIBLE);
        let value = load.emit(self.memory.effect, code);
        types.decompose(code, self.ty, self.orientation, rule, value, leaves);
    }

    fn store_part(&self, code: &mut Code<'_>, types: &mut Types<'_>, leaves: &[Value]) {
        let value = types.compose(code, self.ty, self.orientation, self.memory.rule, leaves);
        let store = Instruction::new(Op::Store).value(self.value(code)).value(value);
        self.qualify(types, store, MemoryAccess::MAKE_POINTER_AVAILABLE).write(code);
    }
}
