//! The formulas for which SPIR-V has an instruction that is shorter or more exact than the walk's expansion.

use hlslc_llvm::{BinaryOp, CastOp, TypeId};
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
            _ if call.inputs.iter().flatten().all(|input| input.is_constant()) => return None,
            Intrinsic::FirstBitHigh => {
                let (signed, code) = (self.argument_type(call, 0).scalar.is_signed(), &mut self.emitter());
                return Some(call.inputs[0].iter().map(|&x| code.highest_bit(x, signed)).collect());
            }
            Intrinsic::Atan2 => Glsl::Atan2,
            Intrinsic::Exp => Glsl::Exp,
            Intrinsic::Log => Glsl::Log,
            _ => return None,
        };
        let (ty, code) = (self.leaf_type(call.result), &mut self.emitter());
        Some((0..call.inputs[0].len()).map(|position| code.glsl(op, ty, &call.components(position))).collect())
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
