//! Inline ray tracing.

use hlslc_hl::{Object, Shape};
use hlslc_llvm::{TypeId, Value};
use hlslc_spec::dxil_op::DxilOp;

use super::{Call, Operands};
use crate::lowerer::{Leaves, Lowerer};

impl Lowerer<'_> {
    pub fn allocate_ray_query(&mut self, query: Object) -> Value {
        let flags = self.builder.i32(query.count);
        self.builder.op(DxilOp::AllocateRayQuery, TypeId::VOID, &[flags])
    }

    pub(super) fn query_state(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let (shape, ty) = (self.numeric(call.result).shape, self.leaf_type(call.result));
        let components = (0..shape.count() as u8).map(|leaf| {
            let mut operands = Operands::from_slice(&call.inputs[0]);
            match shape {
                Shape::Scalar => {}
                Shape::Vector(_) => operands.push(self.builder.i8(leaf)),
                Shape::Matrix { rows, columns } => {
                    // DXIL has only the 3x4 transforms; the 4x3 ones are their transposes.
                    let (row, column) = (leaf / columns, leaf % columns);
                    let (row, column) = if rows < columns { (row, column) } else { (column, row) };
                    operands.extend([self.builder.i32(row.into()), self.builder.i8(column)]);
                }
            }
            self.builder.op(op, ty, &operands)
        });
        components.collect()
    }
}
