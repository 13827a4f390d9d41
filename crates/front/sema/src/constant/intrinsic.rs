//! The intrinsics that a constant expression may call.

use hlslc_hl::{BinaryOp, ExprId, TypeId};
use hlslc_source::List;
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
                _ => hlslc_number::apply_intrinsic(intrinsic, self.options.hlsl_version, &operands)?,
            };
            Some(number.convert(result.scalar))
        };
        (0..result.shape.count() as usize).map(component).collect()
    }
}
