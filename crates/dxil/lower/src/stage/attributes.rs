//! `EvaluateAttribute*` and `GetAttributeAtVertex`, which read a pixel shader's input again in another way.

use hlslc_bind::Operations;
use hlslc_dxil::{DxilOp, Interpolation};
use hlslc_llvm::{Op, Value};
use hlslc_source::Code;
use hlslc_walk::Leaves;

use crate::lowerer::Lowerer;

/// How many conversions and selections may lie between an input and its evaluation.
const DEEPEST_SOURCE: u32 = 32;

impl Lowerer<'_> {
    /// Applies `op` to the input that `value` was read from. `extra` are the operands after the column.
    pub fn reread_input(&mut self, op: DxilOp, value: Value, extra: &[Value]) -> Value {
        self.reread(op, value, extra, DEEPEST_SOURCE).unwrap_or_else(|| {
            self.error(
                Code::AttributeNotInput,
                "attribute evaluation can only be done on values taken directly from inputs",
            );
            value
        })
    }

    /// Repeats the computation of `value` with each read of an input replaced.
    fn reread(&mut self, op: DxilOp, value: Value, extra: &[Value], depth: u32) -> Option<Value> {
        let (ty, depth) = (self.builder.type_of(value), depth.checked_sub(1).filter(|_| self.spend(1))?);
        if let Some(call) = self.builder.op_call(value) {
            let (DxilOp::LoadInput, &[id, row, column, _]) = (call.op, call.arguments) else { return None };
            self.check_interpolation(op, id);
            if op != DxilOp::AttributeAtVertex && !ty.is_float() {
                return Some(value);
            }
            let arguments: Leaves = [id, row, column].iter().chain(extra).copied().collect();
            return Some(self.builder.op(op, ty, &arguments));
        }
        match self.builder.definition(value)? {
            (Op::Cast(cast), &[source]) => {
                let source = self.reread(op, source, extra, depth)?;
                Some(self.builder.cast(cast, source, ty))
            }
            (Op::ICmp(predicate), &[source, Value::I32_ZERO]) => {
                let source = self.reread(op, source, extra, depth)?;
                Some(self.builder.icmp(predicate, source, Value::I32_ZERO))
            }
            (Op::Select, &[condition, accept, reject]) => {
                let (accept, reject) = (self.reread(op, accept, extra, depth)?, self.reread(op, reject, extra, depth)?);
                Some(self.builder.select(condition, accept, reject))
            }
            _ => None,
        }
    }

    fn check_interpolation(&mut self, op: DxilOp, id: Value) {
        let element = &self.stage_entry().signatures.input.elements[self.builder.as_int(id).unwrap_or(0) as usize];
        if op == DxilOp::AttributeAtVertex && element.interpolation != Interpolation::Constant {
            let message = format!("GetAttributeAtVertex needs '{}' to be nointerpolation", element.name);
            self.error(Code::AttributeInterpolation, message);
        }
    }
}
