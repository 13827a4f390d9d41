//! Scalars in registers and in memory.

use hlslc_hl::Scalar;
use hlslc_llvm::{self as llvm, Value};
use hlslc_source::Code;
use smallvec::SmallVec;

use crate::place::Place;
use crate::{Leaves, Target, Walk};

/// The type of a scalar in a register.
pub fn scalar_type(scalar: Scalar) -> llvm::TypeId {
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => llvm::TypeId::HALF,
        (true, 32) => llvm::TypeId::FLOAT,
        (true, _) => llvm::TypeId::DOUBLE,
        (false, 1) => llvm::TypeId::I1,
        (false, 16) => llvm::TypeId::I16,
        (false, 32) => llvm::TypeId::I32,
        (false, _) => llvm::TypeId::I64,
    }
}

/// The type of a scalar in memory, where `bool` is `i32`.
pub fn memory_scalar_type(scalar: Scalar) -> llvm::TypeId {
    memory_type(scalar_type(scalar))
}

/// The type that memory holds for a register of type `ty`: `bool` takes 32 bits.
pub fn memory_type(ty: llvm::TypeId) -> llvm::TypeId {
    if ty == llvm::TypeId::I1 { llvm::TypeId::I32 } else { ty }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn widen_bool(&mut self, value: Value) -> Value {
        let ty = self.builder.element_type(self.builder.type_of(value));
        self.builder.cast(llvm::CastOp::ZExt, value, memory_type(ty))
    }

    /// The inverse of [`Self::widen_bool`], for a register of type `ty`.
    pub fn narrow_bool(&mut self, value: Value, ty: llvm::TypeId) -> Value {
        if ty == llvm::TypeId::I1 { self.builder.is_nonzero(value) } else { value }
    }

    /// Loads each scalar of `place` from the address that `pointer` gives for it.
    pub fn load_scalars(&mut self, place: &Place, leaves: &mut Leaves, pointer: impl Fn(&mut Self, &Place) -> Value) {
        self.for_each_scalar(place, &mut |walk, scalar| {
            let ty = walk.leaf_type(scalar.ty);
            let address = pointer(walk, scalar);
            let loaded = walk.builder.load(address);
            let value = walk.narrow_bool(loaded, ty);
            match walk.types.is_long_vector(scalar.ty) {
                true => leaves.extend(walk.unpack_vector(value)),
                false => leaves.push(value),
            }
        });
    }

    /// Stores each scalar of `place` to the address that `pointer` gives for it. One that is undefined is left out, and
    /// so is one that was just loaded from there, which could undo what another thread has stored.
    pub fn store_scalars(&mut self, place: &Place, leaves: &[Value], pointer: impl Fn(&mut Self, &Place) -> Value) {
        let scalars = leaves.iter().copied().filter(|&leaf| !self.is_filler(leaf));
        let mut scalars =
            scalars.map(|leaf| (leaf, self.builder.current_source(leaf))).collect::<SmallVec<[_; 4]>>().into_iter();
        self.for_each_scalar(place, &mut |walk, scalar| {
            if let Some((leaf, source)) = scalars.next().filter(|it| !walk.builder.is_undef(it.0))
                && let address = pointer(walk, scalar)
                && source != Some(address)
            {
                let value = walk.widen_bool(leaf);
                walk.builder.store(address, value);
            }
        });
    }

    /// A long vector counts as one scalar.
    fn for_each_scalar(&mut self, place: &Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        self.for_each_part(place, &mut |walk, part| {
            if walk.types.object(part.ty).is_some() {
                walk.give_up(Code::ObjectInMemory, "an object cannot be kept in shared memory or in a payload");
            }
            if walk.types.is_long_vector(part.ty) {
                return visit(walk, part);
            }
            for leaf in 0..walk.types.leaf_count(part.ty) {
                let scalar = walk.component_place(part, leaf);
                visit(walk, &scalar);
            }
        });
    }
}
