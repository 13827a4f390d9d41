//! Resource handles.
//!
//! They take the form that `hlslc_bind` expects, with the index of a [`ResourceId`] as the id. During the walk they flow
//! through phis and selects like any value. Their non-uniform flags are set when the walk has ended.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_hl::interface::{Resource, ResourceId};
use hlslc_hl::{Coherence, TypeId};
use hlslc_llvm::{self as llvm, Op, Value};

use crate::lowerer::Lowerer;

impl Lowerer<'_> {
    pub fn resource_handle(&mut self, id: ResourceId, index: Value) -> Value {
        let class = self.builder.i8(self.module.interface.resources[id].class as u8);
        let arguments = [class, self.builder.i32(id.index() as u32), index, Value::FALSE];
        self.builder.op(DxilOp::CreateHandle, llvm::TypeId::VOID, &arguments)
    }

    /// The resource that `handle` is known to be of.
    pub fn bound_resource(&self, handle: Value) -> Option<&Resource> {
        let (Op::Call, &[_, opcode, _, id, ..]) = self.builder.definition(handle)? else { return None };
        let is_bound = self.builder.as_int(opcode)? == u64::from(DxilOp::CreateHandle.opcode());
        let id = self.builder.as_int(id).filter(|_| is_bound)?;
        Some(&self.module.interface.resources[ResourceId::new(id as usize)])
    }

    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`, which a conversion then gives a type.
    pub fn heap_handle(&mut self, index: Value, is_sampler: bool) -> Value {
        let arguments = [index, Value::bool(is_sampler), Value::FALSE];
        self.builder.op(DxilOp::CreateHandleFromHeap, llvm::TypeId::VOID, &arguments)
    }

    /// A descriptor from a heap as an object of type `ty`. A bound resource keeps the properties it was declared with.
    pub fn retype_handle(&mut self, handle: Value, ty: TypeId, coherence: Coherence) -> Value {
        let descriptor = match self.builder.op_call(handle) {
            Some(OpCall { op: DxilOp::AnnotateHandle, arguments }) => arguments[0],
            Some(OpCall { op: DxilOp::CreateHandle, .. }) => return handle,
            _ if coherence != Coherence::None && !self.may_be_annotated(handle) => return handle,
            _ => handle,
        };
        let properties = self.types.object(ty).and_then(|object| self.module.object_properties(object, coherence));
        let Some(properties) = properties else { return handle };
        let properties = properties.to_constant(&mut self.builder.module);
        self.builder.op(DxilOp::AnnotateHandle, llvm::TypeId::VOID, &[descriptor, properties])
    }

    fn may_be_annotated(&self, choice: Value) -> bool {
        let is_annotated =
            |&handle: &Value| self.builder.op_call(handle).is_some_and(|it| it.op == DxilOp::AnnotateHandle);
        hlslc_dxil::choices(&self.builder.body, choice).iter().any(is_annotated)
    }

    /// Moves one layer of handle-making calls after the choices among them, and tells whether that changed anything.
    pub fn resolve_handles(&mut self) -> bool {
        let resources = &self.module.interface.resources;
        let is_single = |id: u32| resources[ResourceId::new(id as usize)].binding.count == 1;
        let strictness = hlslc_bind::Strictness {
            is_optimizing: self.options.optimization_level > 0,
            // From shader model 6.6 DXC takes an unset resource for whichever the other paths assign.
            refuses_partly_set: !self.options.profile.has_model(6),
        };
        hlslc_bind::resolve_choices(&mut self.builder, self.handle_type, &is_single, strictness).unwrap_or_else(
            |error| {
                // In `lib_6_x` a handle may come from a caller, so the choice is left to the linker.
                if !self.options.profile.is_offline() || error.code != "ambiguous-resource" {
                    self.diagnostics.report(error);
                }
                false
            },
        )
    }
}
