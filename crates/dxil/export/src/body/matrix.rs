//! Matrices in memory. A subscript names elements by their position in storage order.

use hlslc_hl::{Swizzle, TypeId};
use hlslc_llvm::{BinaryOp, Value};
use hlslc_spec::Orientation;

use super::place::Address;
use super::{Emitter, Values};
use crate::constant::storage_index;
use crate::operation::{Operation, Oriented};

impl Emitter<'_, '_> {
    pub(super) fn load_matrix(&mut self, matrix: Address) -> Value {
        let ty = self.exporter.value_type(matrix.ty);
        let stored = self.perform(Oriented::LOAD.of(matrix.orientation), ty, &[matrix.pointer]);
        self.reorder(Operation::COLUMNS_TO_ROWS, stored, matrix.orientation)
    }

    pub(super) fn store_matrix(&mut self, matrix: Address, value: Value) {
        let stored = self.reorder(Operation::ROWS_TO_COLUMNS, value, matrix.orientation);
        let ty = self.llvm_type_of(value);
        self.perform(Oriented::STORE.of(matrix.orientation), ty, &[matrix.pointer, stored]);
    }

    /// Applies `cast` to a matrix that comes from, or goes to, column-major storage.
    pub(super) fn reorder(&mut self, cast: Operation, matrix: Value, storage: Orientation) -> Value {
        match storage {
            Orientation::RowMajor => matrix,
            Orientation::ColumnMajor => self.perform(cast, self.llvm_type_of(matrix), &[matrix]),
        }
    }

    pub(super) fn matrix_row(&mut self, matrix: Address, row: Value, ty: TypeId) -> Address {
        let (shape, columns) = (self.numeric(matrix.ty).shape, self.numeric(ty).shape.count());
        let row_stride = storage_index(shape, matrix.orientation, columns);
        let offsets = (0..columns).map(|column| storage_index(shape, matrix.orientation, column));
        let positions: Values = match self.llvm().constants.as_int(row) {
            Some(row) => offsets.map(|at| self.i32((row as u32).wrapping_mul(row_stride).wrapping_add(at))).collect(),
            None => {
                let start = self.with_constant(BinaryOp::Mul, row, row_stride.into());
                offsets.map(|offset| self.with_constant(BinaryOp::Add, start, offset.into())).collect()
            }
        };
        self.matrix_part(Oriented::ROW, matrix, &positions, ty)
    }

    pub(super) fn matrix_elements(&mut self, matrix: Address, leaves: Swizzle, ty: TypeId) -> Address {
        let shape = self.numeric(matrix.ty).shape;
        let position = |leaf: u8| storage_index(shape, matrix.orientation, leaf.into());
        let positions: Values = leaves.components().iter().map(|&leaf| self.i32(position(leaf))).collect();
        let positions = self.build_vector(&positions);
        self.matrix_part(Oriented::ELEMENTS, matrix, &[positions], ty)
    }

    fn matrix_part(&mut self, subscript: Oriented, matrix: Address, positions: &[Value], ty: TypeId) -> Address {
        let (address_space, part) = (self.address_space(matrix.pointer), self.exporter.memory_type(ty));
        let result = self.llvm().types.pointer(part, address_space);
        let operands: Values = [matrix.pointer].iter().chain(positions).copied().collect();
        Address::plain(self.perform(subscript.of(matrix.orientation), result, &operands), ty)
    }
}
