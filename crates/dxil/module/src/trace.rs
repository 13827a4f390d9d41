//! Follows handles back to their resources.

use hlslc_llvm::{Body, Op, Value, choices, pointer_root};

use crate::{Binding, DxilOp, Module, OpCall, Resource, ResourceProperties, Resources};

/// Longer chains of annotations occur only in damaged files, where they may be cycles.
const MAX_STEPS: usize = 256;

/// What is known of a handle.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandleOrigin<'a> {
    /// `None` for a handle from a descriptor heap, or one that cannot be followed.
    pub resource: Option<&'a Resource>,
    /// From the handle's annotation, or else from its resource.
    pub properties: Option<ResourceProperties>,
}

impl Module {
    /// Follows a handle of a final module to where it was made. Of several choices it takes the first.
    pub fn trace_handle(&self, body: &Body, mut handle: Value) -> HandleOrigin<'_> {
        let mut origin = HandleOrigin::default();
        for _ in 0..MAX_STEPS {
            let mut calls =
                choices(body, handle).into_iter().filter_map(|choice| OpCall::of(&self.llvm, body, choice.as_inst()?));
            match calls.next() {
                Some(OpCall { op: DxilOp::AnnotateHandle, arguments: &[inner, properties] }) => {
                    origin.properties = origin.properties.or(ResourceProperties::from_constant(&self.llvm, properties));
                    handle = inner;
                }
                call => {
                    origin.resource = call.and_then(|call| self.created_resource(body, call));
                    break;
                }
            }
        }
        origin.properties = origin.properties.or(origin.resource.map(|resource| resource.properties));
        origin
    }

    /// The properties of [`Self::trace_handle`], without a search for the resource if the handle is annotated.
    pub fn handle_properties(&self, body: &Body, handle: Value) -> Option<ResourceProperties> {
        match handle.as_inst().and_then(|inst| OpCall::of(&self.llvm, body, inst)) {
            Some(OpCall { op: DxilOp::AnnotateHandle, arguments: &[_, properties] }) => {
                ResourceProperties::from_constant(&self.llvm, properties)
            }
            _ => self.trace_handle(body, handle).properties,
        }
    }

    /// The resource whose handle `call` creates.
    pub fn created_resource(&self, body: &Body, call: OpCall<'_>) -> Option<&Resource> {
        match (call.op, call.arguments) {
            (DxilOp::CreateHandle, _) => {
                let class = Resources::CLASSES.get(call.immediate(&self.llvm, 0)? as usize)?;
                self.resources.get(*class, call.immediate(&self.llvm, 1)?)
            }
            (DxilOp::CreateHandleFromBinding, &[binding, ..]) => {
                let (binding, class) = crate::binding_from_constant(&self.llvm, binding)?;
                let range = |binding: &Binding| (binding.space, binding.slot, binding.last_slot());
                self.resources[class].iter().find(|resource| range(&resource.binding) == range(&binding))
            }
            (DxilOp::CreateHandleForLib, &[loaded]) => {
                let load = loaded.as_inst().filter(|&inst| matches!(body[inst].op, Op::Load { .. }))?;
                let variable = pointer_root(&self.llvm, body, *body.operands(load).first()?);
                self.resources.in_variable(&self.llvm, variable).next()
            }
            _ => None,
        }
    }
}
