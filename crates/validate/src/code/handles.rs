//! Rules for making handles, and what a handle is known to refer to.

use hlslc_dxil::{Binding, DxilOp, OpCall, Resource, ResourceProperties, Resources};
use hlslc_llvm::Value;

use super::Checker;

impl<'a> Checker<'a, '_> {
    pub(super) fn check_handle_creation(&mut self, call: OpCall<'_>) {
        if call.op == DxilOp::AnnotateHandle {
            let is_valid = ResourceProperties::from_constant(self.llvm, call.arguments[1]).is_some();
            return require!(self.report, is_valid, "handle-source", "a handle is annotated with no kind of resource");
        }
        let Some(resource) = self.bound_resource(call) else {
            return require!(
                self.report,
                self.module.is_library(),
                "handle-source",
                "a handle is made for no declared resource"
            );
        };
        let index_position = if call.op == DxilOp::CreateHandle { 2 } else { 1 };
        if let Some(register) = call.immediate(self.llvm, index_position) {
            let is_inside = (resource.binding.slot..=resource.binding.last_slot()).contains(&register);
            require!(self.report, is_inside, "out-of-bounds", "register {register} is not one of `{}`", resource.name);
        }
    }

    /// The declared resource that `call` makes or annotates a handle for.
    pub(super) fn bound_resource(&self, call: OpCall<'_>) -> Option<&'a Resource> {
        let resources = &self.module.resources;
        match call.op {
            DxilOp::CreateHandle => {
                let class = *Resources::CLASSES.get(call.immediate(self.llvm, 0)? as usize)?;
                resources.get(class, call.immediate(self.llvm, 1)?)
            }
            DxilOp::CreateHandleFromBinding => {
                let (binding, class) = Binding::from_constant(self.llvm, *call.arguments.first()?)?;
                resources[class].iter().find(|resource| resource.binding == binding)
            }
            DxilOp::AnnotateHandle => {
                let inner =
                    self.op_call(*call.arguments.first()?).filter(|inner| inner.op != DxilOp::AnnotateHandle)?;
                self.bound_resource(inner)
            }
            _ => None,
        }
    }

    /// What `handle` refers to. Only a library may leave that open, until it is linked.
    pub(super) fn properties(&mut self, handle: Value) -> Option<ResourceProperties> {
        let properties = self.op_call(handle).and_then(|call| match call.op {
            DxilOp::AnnotateHandle => ResourceProperties::from_constant(self.llvm, *call.arguments.get(1)?),
            DxilOp::CreateHandle => self.bound_resource(call).map(|resource| resource.properties),
            _ => None,
        });
        let is_known = properties.is_some() || self.module.is_library();
        require!(self.report, is_known, "handle-source", "a handle does not come from one known resource");
        properties
    }
}
