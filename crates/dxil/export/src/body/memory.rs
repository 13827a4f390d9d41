//! Allocating, reading and writing scalars, vectors, matrices and objects.

use hlslc_dxil::Mark;
use hlslc_hl::{BitRange, Modifiers, Numeric, Scalar, Shape, Swizzle, TypeId, Variable};
use hlslc_llvm::{BinaryOp, CastOp, Flags, Value};
use hlslc_walk::instructions::{Steps, extraction, insertion};
use smallvec::SmallVec;

use super::Emitter;
use super::place::{Address, Place};

/// Leaves an access or `alloca` with the alignment of its type.
pub(super) const NATURAL_ALIGNMENT: u32 = 0;

impl Emitter<'_, '_> {
    pub(super) fn temporary(&mut self, ty: TypeId) -> Address {
        let memory_type = self.exporter.memory_type(ty);
        Address::plain(self.in_prologue(|this| this.builder().alloca(memory_type, NATURAL_ALIGNMENT)), ty)
    }

    pub(super) fn allocate(&mut self, variable: &Variable) -> Address {
        let pointer = self.temporary(variable.ty).pointer;
        self.name(pointer, variable);
        if variable.modifiers.contains(Modifiers::PRECISE) {
            self.mark(pointer, Mark::Precise);
        }
        Address::of_variable(pointer, variable)
    }

    pub(super) fn name(&mut self, value: Value, variable: &Variable) {
        let name = self.program.text(variable.name);
        if !name.is_empty() {
            self.body.set_name(value, name);
        }
    }

    pub(super) fn load(&mut self, place: Place) -> Value {
        match place {
            Place::Value(value, _) => value,
            Place::Memory(address) if self.program.types.is_matrix(address.ty) => self.load_matrix(address),
            Place::Memory(address) => {
                let stored = self.builder().load(address.pointer, NATURAL_ALIGNMENT);
                self.loaded(stored, address.ty)
            }
            Place::Components { vector, components, ty } => {
                let whole = self.load(Place::Memory(vector));
                self.pick(whole, vector.ty, components, ty)
            }
            Place::Bits { unit, bits, ty } => self.load_bits(unit, bits, ty),
            Place::Views(view) => self.view_object(view),
        }
    }

    pub(super) fn store(&mut self, place: Place, value: Value) {
        match place {
            Place::Memory(address) if self.program.types.is_matrix(address.ty) => self.store_matrix(address, value),
            Place::Memory(address) => {
                let scalar = self.program.types.numeric(address.ty).map(|numeric| numeric.scalar);
                let stored = scalar.map_or(value, |scalar| self.convert_scalars(value, scalar, in_memory_form(scalar)));
                self.builder().store(address.pointer, stored, NATURAL_ALIGNMENT);
            }
            Place::Components { vector, components, ty } => self.store_components(vector, components, ty, value),
            Place::Bits { unit, bits, ty } => self.store_bits(unit, bits, ty, value),
            // Nothing can read what is written to a part of a computed value.
            Place::Views(_) | Place::Value(..) => {}
        }
    }

    /// The value of something that memory holds as `stored`.
    pub(super) fn loaded(&mut self, stored: Value, ty: TypeId) -> Value {
        let numeric = self.program.types.numeric(ty);
        numeric.map_or(stored, |Numeric { scalar, .. }| self.convert_scalars(stored, in_memory_form(scalar), scalar))
    }

    /// Touches only the chosen components, since other threads may own the rest. All of them go in one store, which
    /// is the only kind that a typed resource takes.
    fn store_components(&mut self, vector: Address, components: Swizzle, ty: TypeId, value: Value) {
        let (whole, part, components) = (self.numeric(vector.ty), self.numeric(ty), components.components());
        let scalars = self.scalars(value, part);
        if whole.shape.count() == part.shape.count() {
            let mut ordered = scalars.clone();
            components.iter().zip(scalars).for_each(|(&at, scalar)| ordered[usize::from(at)] = scalar);
            let value = self.compose(whole, &ordered);
            return self.store(Place::Memory(vector), value);
        }
        let targets: SmallVec<[Address; 4]> = components.iter().map(|&at| self.component(vector, at)).collect();
        targets.into_iter().zip(scalars).for_each(|(target, scalar)| self.store(Place::Memory(target), scalar));
    }

    pub(super) fn component(&mut self, vector: Address, index: u8) -> Address {
        let index = self.i32(index.into());
        Address::plain(self.member_pointer(vector.pointer, index), TypeId::scalar(self.numeric(vector.ty).scalar))
    }

    fn load_bits(&mut self, unit: Address, bits: BitRange, ty: TypeId) -> Value {
        let (unit_scalar, scalar) = (self.numeric(unit.ty).scalar, self.numeric(ty).scalar);
        let whole = self.builder().load(unit.pointer, NATURAL_ALIGNMENT);
        let steps = extraction(bits, self.stored_bits(whole), scalar);
        let field = self.apply_steps(whole, steps);
        self.convert_scalars(field, in_memory_form(unit_scalar), scalar)
    }

    fn store_bits(&mut self, unit: Address, bits: BitRange, ty: TypeId, value: Value) {
        debug_assert_eq!(self.numeric(ty).shape, Shape::Scalar);
        let whole = self.builder().load(unit.pointer, NATURAL_ALIGNMENT);
        let (unit_type, value_bits) = (self.llvm_type_of(whole), self.stored_bits(value));
        let widened = match value_bits.cmp(&self.stored_bits(whole)) {
            std::cmp::Ordering::Less => self.builder().cast(CastOp::ZExt, value, unit_type),
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Greater => self.builder().cast(CastOp::Trunc, value, unit_type),
        };
        let (steps, others) = insertion(bits);
        let (field, others) = (self.apply_steps(widened, steps), self.with_constant(BinaryOp::And, whole, others));
        let merged = self.builder().binary(BinaryOp::Or, Flags::NONE, others, field);
        self.builder().store(unit.pointer, merged, NATURAL_ALIGNMENT);
    }

    fn apply_steps(&mut self, value: Value, steps: Steps) -> Value {
        steps.into_iter().fold(value, |value, (op, constant)| self.with_constant(op, value, constant))
    }

    fn stored_bits(&mut self, integer: Value) -> u32 {
        let ty = self.llvm_type_of(integer);
        self.llvm().types.int_bits(ty).expect("bit fields and their units are integers")
    }

    pub(super) fn with_constant(&mut self, op: BinaryOp, integer: Value, constant: u64) -> Value {
        let ty = self.llvm_type_of(integer);
        let constant = self.llvm().constants.int(ty, constant);
        self.builder().binary(op, Flags::NONE, integer, constant)
    }
}

fn in_memory_form(scalar: Scalar) -> Scalar {
    if scalar == Scalar::Bool { Scalar::Uint32 } else { scalar }
}
