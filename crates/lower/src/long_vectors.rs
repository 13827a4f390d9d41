//! Vectors of over four elements, which stay native.
//!
//! Such a vector has as many leaves as elements, like any other, so that positions within aggregates are the same for
//! every phase. But its first leaf is the whole LLVM vector, and the others are *filler*, which is never operated on.
//! Code that needs the elements one by one [spreads](Lowerer::spread) a value, and [rejoins](Lowerer::rejoin) it.

use hlslc_hl::{Swizzle, Type, TypeId};
use hlslc_llvm::{self as llvm, Value};

use crate::lowerer::{Leaves, Lowerer};
use crate::place::{Place, Step};
use crate::variables::VariableId;

impl Lowerer<'_> {
    pub fn filler(&mut self) -> Value {
        self.builder.undef(llvm::TypeId::VOID)
    }

    pub fn is_filler(&self, leaf: Value) -> bool {
        self.builder.is_undef(leaf) && self.builder.type_of(leaf) == llvm::TypeId::VOID
    }

    /// The leaves of the long vector that is in one register.
    pub fn whole_vector(&mut self, vector: Value) -> Leaves {
        let len = self.builder.vector_len(self.builder.type_of(vector)).unwrap_or(1);
        let mut leaves = Leaves::from_elem(self.filler(), len as usize);
        leaves[0] = vector;
        leaves
    }

    /// The leading leaves of a scalar, vector or matrix of type `ty` that are not filler.
    #[inline]
    pub fn registers<'v>(&self, ty: TypeId, leaves: &'v mut [Value]) -> &'v mut [Value] {
        if self.types.is_long_vector(ty) { &mut leaves[..1] } else { leaves }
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
                part.copy_from_slice(&self.whole_vector(vector));
                continue;
            };
            for (index, field) in (0..).zip(&record.fields) {
                let range = record.leaf_offset(index) as usize..record.leaf_offset(index + 1) as usize;
                self.rejoin_parts(field.variable.ty, &mut part[range]);
            }
        }
    }

    /// As [`Self::convert`], in a program that has long vectors.
    #[cold]
    pub fn convert_with_long_vectors(&mut self, leaves: &[Value], from: TypeId, to: TypeId) -> Leaves {
        let is_whole = self.types.is_long_vector(to) && (leaves.len() == 1 || self.types.is_long_vector(from));
        let Some(source) = self.types.numeric(from).filter(|_| is_whole) else {
            let mut elements = Leaves::from_slice(leaves);
            if self.types.is_long_vector(from) {
                elements =
                    (0..self.types.leaf_count(to)).map(|position| self.builder.element(leaves[0], position)).collect();
            }
            self.spread(&mut elements);
            let mut converted = self.convert_leaves(&elements, from, to);
            self.rejoin(to, &mut converted);
            return converted;
        };
        let (scalar, len) = (self.numeric(to).scalar, self.types.leaf_count(to));
        let vector = if let [only] = *leaves {
            let element = self.convert_scalar(only, source.scalar, scalar);
            self.builder.splat(element, len)
        } else {
            let kept = self.builder.truncate_vector(leaves[0], len);
            self.convert_scalar(kept, source.scalar, scalar)
        };
        self.whole_vector(vector)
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
        self.for_each_run(place, &mut |lowerer, part| {
            if lowerer.types.is_long_vector(part.ty) {
                let vector = lowerer.load_register(id, part);
                return leaves.extend(lowerer.whole_vector(vector));
            }
            lowerer.read_leaves(id, part, leaves);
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
        self.for_each_run(place, &mut |lowerer, part| {
            let count = part.swizzle.map_or(lowerer.types.leaf_count(part.ty) as usize, |it| it.components().len());
            let own;
            (own, leaves) = leaves.split_at(count);
            match lowerer.types.is_long_vector(part.ty) {
                true => lowerer.write_leaves(id, &first_leaf(part), own),
                false => lowerer.write_leaves(id, part, own),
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
}

/// The leaf that holds the whole of `vector`.
fn first_leaf(vector: &Place) -> Place {
    let mut first = vector.clone();
    first.select_leaves(Swizzle::new(&[0]));
    first
}
