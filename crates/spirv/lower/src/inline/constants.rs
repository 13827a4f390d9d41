//! Expressions as the ids that decorations and execution modes take: constants, or operations on specialisation
//! constants.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, Modifiers, ScalarClass, Shape, UnaryOp};
use hlslc_source::Code;
use hlslc_spirv_module::{Id, Operand};
use spirv::Op;

use crate::lowerer::Lowerer;

/// How many operations one operand may take, which also ends a constant that is defined by itself.
const MOST_OPERATIONS: u32 = 256;

fn integer_operation(op: BinaryOp, is_signed: bool) -> Option<Op> {
    let [unsigned, signed] = match op {
        BinaryOp::Add => [Op::IAdd; 2],
        BinaryOp::Subtract => [Op::ISub; 2],
        BinaryOp::Multiply => [Op::IMul; 2],
        BinaryOp::Divide => [Op::UDiv, Op::SDiv],
        BinaryOp::Remainder => [Op::UMod, Op::SRem],
        BinaryOp::ShiftLeft => [Op::ShiftLeftLogical; 2],
        BinaryOp::ShiftRight => [Op::ShiftRightLogical, Op::ShiftRightArithmetic],
        BinaryOp::And => [Op::BitwiseAnd; 2],
        BinaryOp::Or => [Op::BitwiseOr; 2],
        BinaryOp::Xor => [Op::BitwiseXor; 2],
        _ => return None,
    };
    Some(if is_signed { signed } else { unsigned })
}

impl Lowerer<'_> {
    pub(super) fn constant_ids(&mut self, values: &[ExprId]) -> Vec<Operand> {
        let id = |&value: &ExprId| {
            let found = self.constant_id(value, &mut { MOST_OPERATIONS });
            if found.is_none() {
                let message = "this must be a constant, or integer arithmetic on specialisation constants";
                self.walk.diagnostics.error(Code::NotConstant, self.walk.code[value].span, message);
            }
            found.map(Operand::Id)
        };
        values.iter().filter_map(id).collect()
    }

    fn constant_id(&mut self, value: ExprId, budget: &mut u32) -> Option<Id> {
        *budget = budget.checked_sub(1)?;
        let (code, expr) = (self.code, self.code[value]);
        let scalar = self.types.numeric(expr.ty).filter(|numeric| numeric.shape == Shape::Scalar)?.scalar;
        let ty = self.plain_type(expr.ty);
        let (op, operands) = match expr.kind {
            ExprKind::Constant(bits) => return Some(self.target.spirv.constant(ty, bits)),
            ExprKind::Global(id) => {
                let (target, global) = (&mut self.walk.target, &self.walk.program.globals[id]);
                let defined = global.initializer.filter(|_| global.variable.modifiers.contains(Modifiers::CONST));
                return target
                    .descriptors
                    .constant_of(&mut target.spirv, id)
                    .or_else(|| self.constant_id(defined?, budget));
            }
            _ if !scalar.is_integer() => return None,
            ExprKind::Binary(op, left, right) => {
                let operands = vec![self.constant_id(left, budget)?, self.constant_id(right, budget)?];
                (integer_operation(op, scalar.class() == ScalarClass::Signed)?, operands)
            }
            ExprKind::Unary(UnaryOp::Negate, operand) => (Op::SNegate, vec![self.constant_id(operand, budget)?]),
            // Shaders have no cast among these operations, but a sum may have either sign.
            ExprKind::Convert(operand) => {
                self.types
                    .numeric(code[operand].ty)
                    .filter(|it| it.scalar.is_integer() && it.scalar.bits() == scalar.bits())?;
                (Op::IAdd, vec![self.constant_id(operand, budget)?, self.target.spirv.constant(ty, 0)])
            }
            _ => return None,
        };
        let operands: Vec<_> =
            [Operand::Literal(op as u32)].into_iter().chain(operands.into_iter().map(Operand::Id)).collect();
        Some(self.target.spirv.intern(Op::SpecConstantOp as u16, Some(ty), &operands))
    }
}
