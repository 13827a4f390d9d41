//! Ray tracing, inline and through other shaders.

use hlslc_bind::Operations;
use hlslc_dxil::op::{DxilOp, OperandType};
use hlslc_hl::{Object, Shape, Storing};
use hlslc_llvm::{TypeId, Value};
use hlslc_walk::Leaves;

use super::{Call, Operands};
use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn allocate_ray_query(&mut self, query: Object) -> Value {
        let flags = self.builder.i32(query.count);
        if query.query_flags == 0 {
            return self.builder.op(DxilOp::AllocateRayQuery, TypeId::VOID, &[flags]);
        }
        let query_flags = self.builder.i32(query.query_flags.into());
        self.builder.op(DxilOp::AllocateRayQuery2, TypeId::VOID, &[flags, query_flags])
    }

    pub(super) fn ray_state(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let (shape, ty) = (self.numeric(call.result).shape, self.leaf_type(call.result));
        let is_narrow = op.parameters().last().is_some_and(|component| component.ty == OperandType::I8);
        let component_ty = if is_narrow { TypeId::I8 } else { TypeId::I32 };
        let components = (0..shape.count() as u8).map(|leaf| {
            let mut operands = Operands::from_slice(&call.joined(0));
            match shape {
                Shape::Scalar => {}
                Shape::Vector(_) => operands.push(self.builder.int(component_ty, leaf.into())),
                Shape::Matrix { rows, columns } => {
                    // DXIL has only the 3x4 transforms; the 4x3 ones are their transposes.
                    let (row, column) = (leaf / columns, leaf % columns);
                    let (row, column) = if rows < columns { (row, column) } else { (column, row) };
                    operands.extend([self.builder.i32(row.into()), self.builder.int(component_ty, column.into())]);
                }
            }
            self.builder.op(op, ty, &operands)
        });
        components.collect()
    }

    /// The other shaders get a copy of the struct. A payload is copied back; the attributes of a hit are not.
    pub(super) fn invoke_shaders(&mut self, op: DxilOp, call: &Call) -> Leaves {
        let ty = self.code[call.arguments[call.arguments.len() - 1]].ty;
        let (inputs, last) = call.inputs.split_at(call.arguments.len() - 1);
        let leaves =
            call.destination.as_ref().map_or_else(|| Leaves::from_slice(&last[0]), |payload| self.load(payload));
        let (copy, place) = self.allocate(ty, Storing::default());
        self.store(&place, &leaves);
        let operands: Operands = inputs.iter().flatten().copied().chain([copy]).collect();
        let result = self.walk.builder.op(op, self.walk.builder.type_of(copy), &operands);
        if let Some(payload) = &call.destination {
            let leaves = self.load(&place);
            self.store(payload, &leaves);
        }
        Leaves::from_elem(result, self.types.leaf_count(call.result) as usize)
    }

    pub(super) fn exit_shader(&mut self, op: DxilOp) {
        self.copy_back_to_payload();
        self.builder.op(op, TypeId::VOID, &[]);
        self.end_path();
    }
}
