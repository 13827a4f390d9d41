//! The intrinsics that a constant expression may call.

use hlslc_hl::{BinaryOp, ExprId, ExprKind, TypeId};
use hlslc_source::List;
use hlslc_spec::HlslVersion;
use hlslc_spec::intrinsic::Intrinsic;
use smallvec::SmallVec;

use super::{Number, Value};
use crate::Checker;

const CONSTANT_INTRINSICS: &[Intrinsic] = {
    use Intrinsic::*;
    &[
        Abs, Acos, And, AsFloat, AsInt, AsUint, Asin, Atan, Atan2, Ceil, Clamp, Cos, Cosh, Degrees, Exp, Exp2, Floor,
        Frac, Log, Log10, Log2, Mad, Max, Min, Or, Pow, Radians, Rcp, Round, Rsqrt, Saturate, Select, Sin, Sinh, Sqrt,
        Tan, Tanh, Trunc,
    ]
};

impl Checker<'_> {
    /// When DXC folds a call that it has just checked, it does not know the value of a variable that is no scalar.
    pub fn is_known_early(&self, expr: ExprId) -> bool {
        let is_large = |id| {
            matches!(self.kind(id), ExprKind::Local(_) | ExprKind::Global(_))
                && !self.program.types.is_scalar(self.ty(id))
        };
        !self.program.code.any_expr(expr, &is_large)
    }

    pub(super) fn evaluate_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: List<ExprId>,
        ty: TypeId,
    ) -> Option<Value> {
        let result = self.numeric(ty).filter(|_| CONSTANT_INTRINSICS.contains(&intrinsic))?;
        // What is left for DXC's optimiser rounds as it does at run time.
        let rounds_ties_away = !self.since(HlslVersion::V2017)
            && !self.program.types.is_matrix(ty)
            && self.program.code.operands[arguments].iter().all(|&argument| self.is_known_early(argument));
        let arguments = (0..arguments.len()).map(|index| self.evaluate(self.program.code.operands[arguments][index]));
        let arguments: SmallVec<[Value; 3]> = arguments.collect::<Option<_>>()?;
        let component = |index: usize| {
            let operands: Value =
                arguments.iter().map(|argument| argument.get(index).copied()).collect::<Option<_>>()?;
            let number = match (intrinsic, &operands[..]) {
                (Intrinsic::And, &[left, right]) => left.binary(BinaryOp::And, right)?,
                (Intrinsic::Or, &[left, right]) => left.binary(BinaryOp::Or, right)?,
                (Intrinsic::Select, &[condition, accept, _]) if condition.is_true() => accept,
                (Intrinsic::Select, &[.., reject]) => reject,
                (Intrinsic::AsInt | Intrinsic::AsUint | Intrinsic::AsFloat, &[only]) => {
                    Number { scalar: result.scalar, ..only }
                }
                _ => hlslc_number::apply_intrinsic(intrinsic, rounds_ties_away, &operands)?,
            };
            Some(number.convert(result.scalar))
        };
        (0..result.shape.count() as usize).map(component).collect()
    }
}
