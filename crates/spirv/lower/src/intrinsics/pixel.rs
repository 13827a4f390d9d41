//! Derivatives, discarding and helper lanes.

use hlslc_llvm::{TypeId, Value};
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::vulkan::{Environment, Extension};
use hlslc_walk::{Call, Leaves};
use smallvec::smallvec;
use spirv::{BuiltIn, Op};

use crate::lowerer::Lowerer;
use crate::template::{Effect, Instruction};

impl Lowerer<'_> {
    /// Vulkan takes derivatives of 32-bit floats only.
    pub(super) fn derivatives(&mut self, call: &Call) -> Leaves {
        let op = match call.intrinsic {
            Intrinsic::Ddx => Op::DPdx,
            Intrinsic::Ddy => Op::DPdy,
            Intrinsic::DdxCoarse => Op::DPdxCoarse,
            Intrinsic::DdyCoarse => Op::DPdyCoarse,
            Intrinsic::DdxFine => Op::DPdxFine,
            Intrinsic::DdyFine => Op::DPdyFine,
            _ => Op::Fwidth,
        };
        let (ty, code) = (self.leaf_type(call.result), &mut self.emitter());
        let derivatives = call.inputs[0].iter().map(|&value| {
            let value = code.ir.resize_float(value, TypeId::FLOAT);
            let derivative = Instruction::new(op).value(value).inferred(TypeId::FLOAT).emit(Effect::Stable, code);
            code.ir.resize_float(derivative, ty)
        });
        derivatives.collect()
    }

    /// The lane goes on as a helper where the environment is known to allow that, and otherwise ends.
    pub fn discard(&mut self, condition: Value) {
        let options = self.target.options;
        let demotes = options.environment >= Environment::Vulkan1_3
            || options.extensions.contains(&Extension::DemoteToHelper)
            || self.target.stages.asks_for_helpers();
        self.branch(condition, None, |walk, holds| {
            if holds {
                Instruction::new(if demotes { Op::DemoteToHelperInvocation } else { Op::Kill })
                    .write(&mut Self::of(walk).emitter());
            }
        });
    }

    pub(super) fn is_helper_lane(&mut self) -> Leaves {
        let (options, ty) = (self.target.options, self.target.spirv.bool());
        smallvec![match self.target.stage {
            Stage::Pixel
                if options.environment < Environment::Vulkan1_3 && options.allows(Extension::DemoteToHelper) =>
            {
                Instruction::new(Op::IsHelperInvocationEXT).result(ty).emit(Effect::Reads, &mut self.emitter())
            }
            Stage::Pixel => self.read_built_in(BuiltIn::HelperInvocation, ty),
            _ => Value::FALSE,
        }]
    }
}
