//! Scalars, vectors and matrices as single LLVM values. A matrix value is in row-major order.

use hlslc_hl::{Shape, Storing, TypeId};
use hlslc_llvm::Value;
use hlslc_spec::Orientation;
use hlslc_walk::Leaves;

use crate::lowerer::Lowerer;

const BY_ROWS: Storing = Storing { orientation: Orientation::RowMajor, normalization: None };

impl Lowerer<'_> {
    pub(super) fn join_leaves(&mut self, ty: TypeId, leaves: &[Value]) -> Value {
        match self.numeric(ty).shape {
            Shape::Scalar => leaves[0],
            Shape::Vector(_) => self.pack_vector(leaves),
            Shape::Matrix { .. } => {
                let (pointer, place) = self.allocate(ty, BY_ROWS);
                self.store(&place, leaves);
                self.load_whole(pointer, ty)
            }
        }
    }

    pub(super) fn split_value(&mut self, ty: TypeId, value: Value) -> Leaves {
        match self.numeric(ty).shape {
            Shape::Scalar | Shape::Vector(_) => self.unpack_vector(value),
            Shape::Matrix { .. } => {
                let (pointer, place) = self.allocate(ty, BY_ROWS);
                self.store_whole(pointer, ty, value);
                self.load(&place)
            }
        }
    }
}
