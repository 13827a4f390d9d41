//! The built-in inputs that intrinsics read.

use hlslc_llvm::Value;
use hlslc_spec::Stage;
use hlslc_spirv_module::{Id, Type, Version};
use spirv::{BuiltIn, Decoration, MemoryAccess, Op, StorageClass};

use crate::lowerer::{Lowerer, Vulkan};
use crate::template::{Effect, Instruction};

/// Whether the value can change while a shader of `stage` runs.
fn is_volatile(built_in: BuiltIn, stage: Stage) -> bool {
    use Stage::{Callable, ClosestHit, Intersection, Miss, RayGeneration};
    match built_in {
        BuiltIn::HelperInvocation => true,
        BuiltIn::RayTmaxKHR => stage == Intersection,
        BuiltIn::SubgroupSize | BuiltIn::SubgroupLocalInvocationId => {
            matches!(stage, RayGeneration | ClosestHit | Miss | Intersection | Callable)
        }
        _ => false,
    }
}

impl Lowerer<'_> {
    /// The input variable for `built_in`, which holds a `ty`.
    pub fn built_in_input(&mut self, built_in: BuiltIn, ty: Id) -> Id {
        let Vulkan { spirv, built_ins, stage, options, .. } = &mut self.walk.target;
        let (variable, is_new) = built_ins.variable(spirv, built_in, StorageClass::Input, ty);
        if !is_new {
            return variable;
        }
        if *stage == Stage::Pixel && matches!(spirv.get(spirv.components(ty).0), Type::Int { .. }) {
            spirv.decorate(variable, Decoration::Flat, &[]);
        }
        let may_say_so = built_in != BuiltIn::HelperInvocation || spirv.environment.version >= Version::V1_6;
        if is_volatile(built_in, *stage) && may_say_so && !options.vulkan_memory_model {
            spirv.decorate(variable, Decoration::Volatile, &[]);
        }
        variable
    }

    pub fn read_built_in(&mut self, built_in: BuiltIn, ty: Id) -> Value {
        let variable = self.built_in_input(built_in, ty);
        let effect = if is_volatile(built_in, self.target.stage) { Effect::Reads } else { Effect::Stable };
        let code = &mut self.emitter();
        let pointer = code.reference(variable);
        // Vulkan's memory model marks the load instead of the variable.
        if effect == Effect::Reads && code.spirv.environment.has_vulkan_memory_model {
            let load = Instruction::new(Op::Load).value(pointer).literal(MemoryAccess::VOLATILE.bits());
            return load.result(ty).emit(effect, code);
        }
        code.load(pointer, ty, effect)
    }
}
