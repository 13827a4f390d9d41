//! Scalars, vectors and matrices as single LLVM values. A matrix value is in row-major order.

use hlslc_hl::{Shape, Storing, TypeId};
use hlslc_llvm::{Flags, Op, Value};
use hlslc_spec::Orientation;

use crate::lowerer::{Leaves, Lowerer};

const BY_ROWS: Storing = Storing { orientation: Orientation::RowMajor, normalization: None };

impl Lowerer<'_> {
    pub(super) fn join_leaves(&mut self, ty: TypeId, leaves: &[Value]) -> Value {
        match self.numeric(ty).shape {
            Shape::Scalar => leaves[0],
            Shape::Vector(_) => self.build_vector(leaves),
            Shape::Matrix { .. } => {
                let (pointer, place) = self.allocate(ty, BY_ROWS);
                self.store(&place, leaves);
                self.load_whole(pointer, ty)
            }
        }
    }

    pub(super) fn split_value(&mut self, ty: TypeId, value: Value) -> Leaves {
        match self.numeric(ty).shape {
            Shape::Scalar => Leaves::from_slice(&[value]),
            Shape::Vector(length) => (0..length.into()).map(|index| self.vector_element(value, index)).collect(),
            Shape::Matrix { .. } => {
                let (pointer, place) = self.allocate(ty, BY_ROWS);
                self.store_whole(pointer, ty, value);
                self.load(&place)
            }
        }
    }

    pub(super) fn build_vector(&mut self, elements: &[Value]) -> Value {
        let element = self.builder.type_of(elements[0]);
        let ty = self.builder.module.types.vector(element, elements.len() as u32);
        (0..).zip(elements).fold(self.builder.undef(ty), |vector, (index, &element)| {
            let operands = [vector, element, self.builder.i32(index)];
            self.builder.emit(Op::InsertElement, Flags::NONE, ty, &operands)
        })
    }

    pub(super) fn vector_element(&mut self, vector: Value, index: u32) -> Value {
        let ty = self.builder.module.types.scalar(self.builder.type_of(vector));
        let operands = [vector, self.builder.i32(index)];
        self.builder.emit(Op::ExtractElement, Flags::NONE, ty, &operands)
    }
}
