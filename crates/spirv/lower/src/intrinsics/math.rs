//! The formulas for which SPIR-V has an instruction that is shorter or more exact than the walk's expansion.

use hlslc_llvm::{BinaryOp, CastOp, TypeId, Value};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_walk::{Call, Leaves};
use spirv::GlslStd450Op as Glsl;

use crate::lowerer::Lowerer;
use crate::template::Instruction;

impl Lowerer<'_> {
    pub(super) fn extended_math(&mut self, call: &Call) -> Option<Leaves> {
        let op = match call.intrinsic {
            Intrinsic::Frexp => return Some(self.mantissas(call)),
            Intrinsic::Fmod => {
                let pairs = call.inputs[0].iter().zip(&call.inputs[1]);
                return Some(pairs.map(|(&x, &y)| self.builder.binary(BinaryOp::FRem, x, y)).collect());
            }
            Intrinsic::Lerp => return Some((0..call.inputs[0].len()).map(|at| self.mix(call, at)).collect()),
            _ if call.inputs.iter().flatten().all(|input| input.is_constant()) => return None,
            Intrinsic::FirstBitHigh => {
                let (signed, code) = (self.argument_type(call, 0).scalar.is_signed(), &mut self.emitter());
                return Some(call.inputs[0].iter().map(|&x| code.highest_bit(x, signed)).collect());
            }
            Intrinsic::Atan2 => Glsl::Atan2,
            Intrinsic::Exp => Glsl::Exp,
            Intrinsic::Log => Glsl::Log,
            Intrinsic::Pow if self.needs_power(call) => Glsl::Pow,
            _ => return None,
        };
        let (ty, code) = (self.leaf_type(call.result), &mut self.emitter());
        Some((0..call.inputs[0].len()).map(|position| code.glsl(op, ty, &call.components(position))).collect())
    }

    /// One component of `lerp`. Unlike Direct3D's formula, this one is exact at both ends.
    fn mix(&mut self, call: &Call, position: usize) -> Value {
        let operands @ [from, to, amount] = [0, 1, 2].map(|argument| call.inputs[argument][position]);
        let ty = self.builder.type_of(amount);
        match self.builder.as_float(amount) {
            Some(0.0) => from,
            Some(1.0) => to,
            Some(weight) if from.is_constant() && to.is_constant() => {
                let rest = self.builder.float(ty, 1.0 - weight);
                let (first, second) = (self.builder.fmul(from, rest), self.builder.fmul(to, amount));
                self.builder.fadd(first, second)
            }
            _ => self.emitter().glsl(Glsl::FMix, ty, &operands),
        }
    }

    /// Whether the walk's `pow` would take the logarithm of what may be zero, which SPIR-V leaves undefined.
    fn needs_power(&mut self, call: &Call) -> bool {
        !call.inputs[0].iter().all(|base| base.is_constant())
            && !call.inputs[1].iter().all(|&exponent| self.builder.as_float(exponent) == Some(0.0))
            && self.small_integer_power(&call.inputs[1]).is_none()
    }

    /// `frexp`. As in DXC's SPIR-V, and unlike its DXIL, the mantissa has the sign of the number.
    fn mantissas(&mut self, call: &Call) -> Leaves {
        let (ty, code) = (self.leaf_type(call.result), &mut self.emitter());
        let members = [code.spirv_type(ty, true), code.spirv_type(TypeId::I32, true)];
        let pair = code.spirv.tuple(&members);
        let parts = call.inputs[0].iter().map(|&x| {
            let parts = Instruction::glsl(Glsl::FrexpStruct).value(x).result(pair).pure(code);
            let exponent = code.extract(parts, &[1], members[1]);
            (code.extract(parts, &[0], members[0]), code.ir.cast(CastOp::SiToFp, exponent, ty))
        });
        let (mantissas, exponents): (Leaves, Leaves) = parts.unzip();
        self.output(call, 0, &exponents);
        mantissas
    }
}
