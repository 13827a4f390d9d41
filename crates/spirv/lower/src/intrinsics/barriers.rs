//! Barriers.

use hlslc_source::Code;
use hlslc_spec::Stage;
use hlslc_spec::intrinsic::constants::{DEVICE_SCOPE, GROUP_SCOPE, GROUP_SHARED_MEMORY, GROUP_SYNC, UAV_MEMORY};
use hlslc_spec::intrinsic::recipe::barrier::{DEVICE_MEMORY, GROUP_MEMORY, SYNC_GROUP};
use hlslc_walk::Call;
use spirv::{MemorySemantics, Op, Scope};

use crate::lowerer::Lowerer;
use crate::template::Instruction;

impl Lowerer<'_> {
    pub(super) fn barrier(&mut self, flags: u8) {
        let has = |flag| flags & flag != 0;
        self.order_memory(has(DEVICE_MEMORY), has(GROUP_MEMORY), has(DEVICE_MEMORY), has(SYNC_GROUP));
    }

    /// `Barrier`. SPIR-V has none for a single resource, so that one is for all.
    pub(super) fn scoped_barrier(&mut self, call: &Call) {
        let is_of_object = self.types.object(self.code[call.arguments[0]].ty).is_some();
        let memory = if is_of_object { Some(UAV_MEMORY.into()) } else { self.builder.as_int(call.inputs[0][0]) };
        let Some((memory, flags)) = memory.zip(self.builder.as_int(call.inputs[1][0])) else {
            return self.error(Code::InvalidArgument, "the flags of Barrier must be constants");
        };
        let (covers, has) = (|kind| memory as u32 & kind != 0, |flag| flags as u32 & flag != 0);
        let orders = has(GROUP_SCOPE | DEVICE_SCOPE);
        self.order_memory(
            orders && covers(UAV_MEMORY),
            orders && covers(GROUP_SHARED_MEMORY),
            has(DEVICE_SCOPE),
            has(GROUP_SYNC),
        );
    }

    fn order_memory(&mut self, resources: bool, groupshared: bool, is_for_device: bool, synchronizes: bool) {
        let stage = self.target.stage;
        let has_group = matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification | Stage::Hull);
        if synchronizes && !has_group {
            return self.error(Code::WrongStage, format!("a {} shader has no thread group to wait for", stage.name()));
        }
        let mut semantics = MemorySemantics::empty();
        semantics.set(MemorySemantics::UNIFORM_MEMORY | MemorySemantics::IMAGE_MEMORY, resources);
        semantics.set(MemorySemantics::WORKGROUP_MEMORY, groupshared && has_group);
        if !semantics.is_empty() {
            semantics |= MemorySemantics::ACQUIRE_RELEASE;
            semantics.set(
                MemorySemantics::MAKE_AVAILABLE | MemorySemantics::MAKE_VISIBLE,
                self.target.options.vulkan_memory_model,
            );
        }
        let scope = match self.target.options.vulkan_memory_model {
            _ if !is_for_device && has_group && stage != Stage::Hull => Scope::Workgroup,
            true => Scope::QueueFamily,
            false => Scope::Device,
        };
        let barrier = match synchronizes {
            true => Instruction::new(Op::ControlBarrier).constant(Scope::Workgroup as u32),
            false if semantics.is_empty() => return,
            false => Instruction::new(Op::MemoryBarrier),
        };
        barrier.constant(scope as u32).constant(semantics.bits()).write(&mut self.emitter());
    }
}
