//! Rules for making handles, and what a handle is known to refer to.

use hlslc_dxil::{DxilOp, OpCall, ResourceProperties};
use hlslc_llvm::Value;
use hlslc_source::Code;

use super::Checker;

impl Checker<'_, '_> {
    pub(super) fn check_annotation(&mut self, call: OpCall<'_>) {
        match ResourceProperties::from_constant(self.llvm, call.arguments[1]) {
            Some(properties) if properties.reorder_coherent => self.require_model(9, "`reordercoherent`"),
            Some(_) => {}
            None => refuse!(self.report, Code::HandleSource, "a handle is annotated with no kind of resource"),
        }
    }

    /// Checks an operand of what neither loads nor indexes, which the variable of a resource cannot be.
    pub(super) fn check_variable_use(&mut self, operand: Value) {
        if operand.as_global().is_some() && !self.module.profile().is_offline() {
            let is_resource = self.module.resources.iter().any(|resource| resource.symbol == operand);
            require!(self.report, !is_resource, Code::HandleSource, "the variable of a resource can only be loaded");
        }
    }

    pub(super) fn check_handle_creation(&mut self, call: OpCall<'_>) {
        let Some(resource) = self.module.created_resource(self.body, call) else {
            return refuse!(self.report, Code::HandleSource, "a handle is made for no declared resource");
        };
        let (name, binding) = (&resource.name, resource.binding);
        if let Some(register) = call.immediate(self.llvm, 2) {
            let is_inside = (binding.slot..=binding.last_slot()).contains(&register);
            require!(self.report, is_inside, Code::OutOfBounds, "register {register} is not one of `{name}`");
        } else {
            let is_array = binding.count != 1 || resource.declared_type(self.llvm) != resource.object_type(self.llvm);
            require!(self.report, is_array, Code::HandleSource, "`{name}` is indexed but is not an array");
        }
    }

    /// What `handle` refers to. Only a library for the linker alone may leave that open.
    pub(super) fn properties(&mut self, handle: Value) -> Option<ResourceProperties> {
        let properties = self.op_call(handle).and_then(|call| match call.op {
            DxilOp::AnnotateHandle => ResourceProperties::from_constant(self.llvm, *call.arguments.get(1)?),
            DxilOp::CreateHandle | DxilOp::CreateHandleForLib => {
                self.module.created_resource(self.body, call).map(|resource| resource.properties)
            }
            _ => None,
        });
        let is_known = properties.is_some() || self.module.profile().is_offline();
        require!(self.report, is_known, Code::HandleSource, "a handle does not come from one known resource");
        properties
    }
}
