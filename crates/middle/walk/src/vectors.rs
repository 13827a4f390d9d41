//! Native vectors, for a target that has them, as DXIL does from shader model 6.9.
//!
//! A long vector stays in one register. It has as many leaves as elements, like any other, so that positions within
//! aggregates are the same for every phase. But its first leaf is the whole LLVM vector, and the others are *filler*,
//! which is never operated on. Code that needs the elements one by one [spreads](Walk::spread) a value, and
//! [rejoins](Walk::rejoin) it.
//!
//! A short vector always has a leaf for each element. If those have 16 or 64 bits, an operation packs them and unpacks
//! its result, and the builder cancels the two between operations. So drivers see pairs of 16-bit numbers together, and
//! the shader's feature flags, which overlook the elements of vectors, are DXC's.

use hlslc_hl::{Numeric, Shape, Swizzle, Type, TypeId};
use hlslc_llvm::{self as llvm, Value};
use smallvec::smallvec;

use crate::place::{Place, Step};
use crate::variables::VariableId;
use crate::{Leaves, Target, Walk};

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn is_filler(&self, leaf: Value) -> bool {
        self.builder.is_undef(leaf) && self.builder.type_of(leaf) == llvm::TypeId::VOID
    }

    #[inline]
    pub fn has_native_vectors(&self) -> bool {
        self.conventions.has_native_vectors
    }

    /// Whether operations on a `ty` are vector instructions.
    #[inline]
    pub fn is_native(&self, ty: TypeId) -> bool {
        self.has_native_vectors()
            && self.types.numeric(ty).is_some_and(|Numeric { scalar, shape }| match shape {
                Shape::Vector(2..) => shape.is_long_vector() || matches!(scalar.bits(), 16 | 64),
                _ => false,
            })
    }

    /// The leaves of a vector of any length as one register.
    pub fn pack_vector(&mut self, leaves: &[Value]) -> Value {
        if leaves.len() > Shape::MOST_SHORT_COMPONENTS.into() { leaves[0] } else { self.builder.build_vector(leaves) }
    }

    /// The leaves of a vector of any length, or of a scalar, that is in one register.
    pub fn unpack_vector(&mut self, value: Value) -> Leaves {
        let Some(len) = self.builder.vector_len(self.builder.type_of(value)) else { return smallvec![value] };
        if len <= Shape::MOST_SHORT_COMPONENTS.into() {
            return (0..len).map(|position| self.builder.element(value, position)).collect();
        }
        let mut leaves = Leaves::from_elem(self.builder.undef(llvm::TypeId::VOID), len as usize);
        leaves[0] = value;
        leaves
    }

    /// Computes a vector from the vectors `operands`, each in one register.
    #[cold]
    pub fn natively<const N: usize>(
        &mut self,
        operands: [&[Value]; N],
        compute: impl FnOnce(&mut Self, [Value; N]) -> Value,
    ) -> Leaves {
        let vectors = operands.map(|leaves| self.pack_vector(leaves));
        let result = compute(self, vectors);
        self.unpack_vector(result)
    }

    /// `scalar`, or if `ty` is a long vector, as long a vector of it.
    pub fn widened(&mut self, ty: TypeId, scalar: llvm::TypeId) -> llvm::TypeId {
        match self.types.is_long_vector(ty) {
            true => self.builder.module.types.vector(scalar, self.types.leaf_count(ty)),
            false => scalar,
        }
    }

    /// Gives each element of the long vectors in `leaves` a leaf of its own.
    #[inline]
    pub fn spread(&mut self, leaves: &mut [Value]) {
        if !self.types.has_long_vectors() {
            return;
        }
        for first in 0..leaves.len() {
            let vector = leaves[first];
            for position in 0..self.builder.vector_len(self.builder.type_of(vector)).unwrap_or(0) {
                leaves[first + position as usize] = self.builder.element(vector, position);
            }
        }
    }

    /// The inverse of [`Self::spread`], for a value of type `ty`.
    #[inline]
    pub fn rejoin(&mut self, ty: TypeId, leaves: &mut [Value]) {
        if self.types.has_long_vectors() {
            self.rejoin_parts(ty, leaves);
        }
    }

    fn rejoin_parts(&mut self, ty: TypeId, leaves: &mut [Value]) {
        let element = self.types.innermost(ty);
        let record = self.types.as_struct(element);
        if record.is_none() && !self.types.is_long_vector(element) {
            return;
        }
        for part in leaves.chunks_mut(self.types.leaf_count(element).max(1) as usize) {
            let Some(record) = record else {
                let vector = self.builder.build_vector(part);
                part.copy_from_slice(&self.unpack_vector(vector));
                continue;
            };
            record.field_leaves().for_each(|(field, range)| self.rejoin_parts(field.ty, &mut part[range]));
        }
    }

    /// As [`Self::convert`], in a shader model that has native vectors.
    #[cold]
    pub fn convert_with_vectors(&mut self, leaves: &[Value], from: TypeId, to: TypeId) -> Leaves {
        let len = self.types.leaf_count(to);
        let mut elements = Leaves::from_slice(leaves);
        match self.types.numeric(from).zip(self.types.numeric(to)) {
            Some((source, target)) if target.shape.is_long_vector() && leaves.len() == 1 => {
                let element = self.convert_scalar(leaves[0], source.scalar, target.scalar);
                let vector = self.builder.splat(element, len);
                return self.unpack_vector(vector);
            }
            Some((
                source @ Numeric { shape: Shape::Vector(2..), .. },
                target @ Numeric { shape: Shape::Vector(2..), .. },
            )) if self.is_native(from) || self.is_native(to) => {
                return self.natively([leaves], |walk, [vector]| {
                    let kept = walk.builder.truncate_vector(vector, len);
                    walk.convert_scalar(kept, source.scalar, target.scalar)
                });
            }
            _ if self.types.is_long_vector(from) => {
                elements = (0..len).map(|position| self.builder.element(leaves[0], position)).collect();
            }
            _ => self.spread(&mut elements),
        }
        let mut converted = self.convert_leaves(&elements, from, to);
        self.rejoin(to, &mut converted);
        converted
    }

    /// If `place` is an element of a long vector: that vector, and the index.
    pub fn split_element(&self, place: &Place) -> Option<(Place, Value)> {
        if !self.types.has_long_vectors() {
            return None;
        }
        let (ty, Step::Index(index)) = place.steps(self.types).last()? else { return None };
        let mut vector = place.clone();
        vector.path.pop();
        (vector.ty, vector.swizzle) = (ty, None);
        self.types.is_long_vector(ty).then_some((vector, index))
    }

    /// Reads `place`, which is in a variable, in a program that has long vectors.
    #[cold]
    pub fn load_variable_parts(&mut self, id: VariableId, place: &Place, leaves: &mut Leaves) {
        if let Some((vector, index)) = self.split_element(place) {
            let vector = self.load_register(id, &vector);
            let element = self.builder.extract_element(vector, index);
            return leaves.extend(std::iter::repeat_n(element, place.swizzle.map_or(1, |it| it.components().len())));
        }
        self.for_each_run(place, &mut |walk, part| {
            if walk.types.is_long_vector(part.ty) {
                let vector = walk.load_register(id, part);
                return leaves.extend(walk.unpack_vector(vector));
            }
            walk.read_leaves(id, part, leaves);
        });
    }

    /// Writes `place`, which is in a variable, in a program that has long vectors.
    #[cold]
    pub fn store_variable_parts(&mut self, id: VariableId, place: &Place, mut leaves: &[Value]) {
        if let Some((vector, index)) = self.split_element(place) {
            let old = self.load_register(id, &vector);
            let new = self.builder.insert_element(old, leaves[0], index);
            return self.write_leaves(id, &first_leaf(&vector), &[new]);
        }
        self.for_each_run(place, &mut |walk, part| {
            let count = part.swizzle.map_or(walk.types.leaf_count(part.ty) as usize, |it| it.components().len());
            let own;
            (own, leaves) = leaves.split_at(count);
            match walk.types.is_long_vector(part.ty) {
                true => walk.write_leaves(id, &first_leaf(part), own),
                false => walk.write_leaves(id, part, own),
            }
        });
    }

    fn load_register(&mut self, id: VariableId, vector: &Place) -> Value {
        let mut first = Leaves::new();
        self.read_leaves(id, &first_leaf(vector), &mut first);
        first[0]
    }

    /// As [`Self::for_each_part`], but an array of other numbers is one part.
    fn for_each_run(&mut self, place: &Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        let element = self.types.innermost(place.ty);
        if self.types.is_long_vector(element) || matches!(self.types.get(element), Type::Struct(_)) {
            self.for_each_part(place, visit);
        } else {
            visit(self, place);
        }
    }

    /// The leaves of a `ty`, given what a recipe has made of whole vectors or of their elements.
    pub fn leaves_of(&mut self, ty: TypeId, computed: &[Value]) -> Leaves {
        if let [only] = *computed {
            return self.unpack_vector(only);
        }
        let mut leaves = Leaves::from_slice(computed);
        self.rejoin(ty, &mut leaves);
        leaves
    }
}

/// The leaf that holds the whole of `vector`.
fn first_leaf(vector: &Place) -> Place {
    let mut first = vector.clone();
    first.select_leaves(Swizzle::new(&[0]));
    first
}
