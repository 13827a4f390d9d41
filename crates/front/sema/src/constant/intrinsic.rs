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
    pub(super) fn evaluate_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: List<ExprId>,
        ty: TypeId,
    ) -> Option<Value> {
        let result = self.numeric(ty).filter(|_| CONSTANT_INTRINSICS.contains(&intrinsic))?;
        // HLSL 2016 rounds what comes from a vector or an aggregate as later versions do.
        let is_large = |id| {
            matches!(self.kind(id), ExprKind::Local(_) | ExprKind::Global(_))
                && !self.program.types.is_scalar(self.ty(id))
        };
        let is_late = intrinsic == Intrinsic::Round
            && self.program.code.any_expr(self.program.code.operands[arguments][0], &is_large);
        let version = if is_late { HlslVersion::V2021 } else { self.options.hlsl_version };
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
                _ => hlslc_number::apply_intrinsic(intrinsic, version, &operands)?,
            };
            Some(number.convert(result.scalar))
        };
        (0..result.shape.count() as usize).map(component).collect()
    }
}
