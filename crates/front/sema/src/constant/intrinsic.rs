//! The intrinsics that a constant expression may call.

use hlslc_hl::{BinaryOp, ExprId, TypeId};
use hlslc_number::Function;
use hlslc_source::List;
use hlslc_spec::HlslVersion;
use hlslc_spec::intrinsic::Intrinsic;
use smallvec::SmallVec;

use super::{Number, Value};
use crate::Checker;

/// How an intrinsic computes one component.
#[derive(Clone, Copy)]
enum Rule {
    Function(Function),
    Operator(BinaryOp),
    Select,
    Reinterpret,
}

impl Checker<'_> {
    pub(super) fn evaluate_intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        arguments: List<ExprId>,
        ty: TypeId,
    ) -> Option<Value> {
        let (rule, result) = (rule(intrinsic, self.options.hlsl_version)?, self.numeric(ty)?);
        let arguments = (0..arguments.len()).map(|index| self.evaluate(self.program.code.operands[arguments][index]));
        let arguments: SmallVec<[Value; 3]> = arguments.collect::<Option<_>>()?;
        let component = |index: usize| {
            let operands: Value =
                arguments.iter().map(|argument| argument.get(index).copied()).collect::<Option<_>>()?;
            let number = match (rule, &operands[..]) {
                (Rule::Function(function), _) => function.apply(&operands)?,
                (Rule::Operator(op), &[left, right]) => left.binary(op, right)?,
                (Rule::Select, &[condition, accept, _]) if condition.is_true() => accept,
                (Rule::Select, &[.., reject]) => reject,
                (Rule::Reinterpret, &[only]) => Number { scalar: result.scalar, ..only },
                _ => return None,
            };
            Some(number.convert(result.scalar))
        };
        (0..result.shape.count() as usize).map(component).collect()
    }
}

fn rule(intrinsic: Intrinsic, version: HlslVersion) -> Option<Rule> {
    use Intrinsic::*;
    Some(Rule::Function(match intrinsic {
        And => return Some(Rule::Operator(BinaryOp::And)),
        Or => return Some(Rule::Operator(BinaryOp::Or)),
        Select => return Some(Rule::Select),
        AsInt | AsUint | AsFloat => return Some(Rule::Reinterpret),
        Abs => Function::Abs,
        Acos => Function::Acos,
        Asin => Function::Asin,
        Atan => Function::Atan,
        Atan2 => Function::Atan2,
        Ceil => Function::Ceil,
        Clamp => Function::Clamp,
        Cos => Function::Cos,
        Cosh => Function::Cosh,
        Degrees => Function::Degrees,
        Exp => Function::Exp,
        Exp2 => Function::Exp2,
        Floor => Function::Floor,
        Frac => Function::Frac,
        Log => Function::Log,
        Log10 => Function::Log10,
        Log2 => Function::Log2,
        Mad => Function::MultiplyAdd,
        Max => Function::Max,
        Min => Function::Min,
        Pow => Function::Pow,
        Radians => Function::Radians,
        Rcp => Function::Reciprocal,
        // HLSL 2016 rounds a constant as C does.
        Round if version <= HlslVersion::V2016 => Function::RoundTiesAway,
        Round => Function::RoundTiesToEven,
        Rsqrt => Function::ReciprocalSqrt,
        Saturate => Function::Saturate,
        Sin => Function::Sin,
        Sinh => Function::Sinh,
        Sqrt => Function::Sqrt,
        Tan => Function::Tan,
        Tanh => Function::Tanh,
        Trunc => Function::Trunc,
        _ => return None,
    }))
}
