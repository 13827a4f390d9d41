//! Finds which resources the optimised code still uses, and how.

use hlslc_bind::{Handle, Uses, find_uses};
use hlslc_d3d12::declare;
use hlslc_dxil::{DxilOp, OpCall, ResourceKind, ResourceProperties};
use hlslc_hl as hl;
use hlslc_hl::interface::{Origin, ResourceId};
use hlslc_llvm::{self as llvm, Body, FunctionId, InstId, Value};
use hlslc_source::{Code, Diagnostics, Reported, Span};
use rustc_hash::FxHashMap;

use super::fields;

pub type Kept = hlslc_bind::Kept<ResourceId>;

#[derive(Default)]
pub struct Usage {
    /// In order of first use.
    pub kept: Vec<Kept>,
    /// In the order of the code.
    pub handles: Vec<Handle>,
}

struct Scanner<'a> {
    module: &'a hl::Module,
    diagnostics: &'a mut Diagnostics,
    usage: Usage,
    /// By resource and, for a field, by element.
    positions: FxHashMap<(ResourceId, u32), usize>,
}

/// Also removes stores of undefined values to outputs, and marks the counters of descriptors from a heap.
pub fn scan(
    module: &hl::Module,
    llvm: &mut llvm::Module,
    functions: impl Iterator<Item = FunctionId>,
    diagnostics: &mut Diagnostics,
) -> Result<Usage, Reported> {
    let mut scanner = Scanner { module, diagnostics, usage: Usage::default(), positions: FxHashMap::default() };
    for function in functions {
        let mut body = std::mem::take(&mut llvm[function].body);
        scanner.function(llvm, function, &mut body);
        llvm[function].body = body;
    }
    scanner.diagnostics.check().map(|()| scanner.usage)
}

/// The indices of `kept` as DXC lists them: declared resources, then those in blocks and structs, then tbuffers.
/// The resources of one variable stay in order of first use.
pub fn listing_order(module: &hl::Module, kept: &[Kept]) -> Vec<usize> {
    let interface = &module.interface;
    let mut order: Vec<usize> = (0..kept.len()).collect();
    order.sort_by_key(|&index| {
        let id = kept[index].resource;
        let resource = &interface.resources[id];
        match resource.origin {
            Origin::Field { global, .. } => (
                1,
                interface.constant(global).map(|(block, _)| block).or(interface.resource_at(global, &[])).unwrap_or(id),
                Some(global),
            ),
            _ if resource.kind == ResourceKind::TBuffer => (2, id, None),
            _ => (0, id, None),
        }
    });
    order
}

impl Scanner<'_> {
    fn function(&mut self, llvm: &mut llvm::Module, function: FunctionId, body: &mut Body) {
        let Uses { handles, counted } = find_uses(llvm, body);
        for (inst, call) in handles.into_iter().filter_map(|inst| Some((inst, OpCall::of(llvm, body, inst)?))) {
            self.add_handle(llvm, function, inst, call, body[inst].position);
        }
        for handle in counted {
            self.mark_counter(llvm, body, handle);
        }
    }

    /// The resource that a `createHandle` names, and for a field which element, unless its index is not constant.
    fn key(&self, llvm: &llvm::Module, call: OpCall) -> Option<(ResourceId, u32)> {
        let id = ResourceId::new(call.immediate(llvm, 1)? as usize);
        let resource = &self.module.interface.resources[id];
        let Origin::Field { .. } = resource.origin else { return Some((id, 0)) };
        call.immediate(llvm, 2).filter(|&element| element < resource.binding.count).map(|element| (id, element))
    }

    fn add_handle(&mut self, llvm: &llvm::Module, function: FunctionId, inst: InstId, call: OpCall, position: u32) {
        let Some((id, element)) = self.key(llvm, call) else {
            let message = "an array of resources in a struct or a cbuffer needs a constant index within its bounds";
            self.diagnostics.error(Code::DynamicFieldResource, Span::at(position), message);
            return;
        };
        let resource = &self.module.interface.resources[id];
        let is_field = matches!(resource.origin, Origin::Field { .. });
        let kept = *self.positions.entry((id, element)).or_insert_with(|| {
            let (name, binding) = fields::name_and_binding(&self.module.program, resource, element);
            let properties = declare::resource_properties(self.module, id);
            self.usage.kept.push(Kept::new(id, name, resource.span, binding, properties));
            self.usage.kept.len() - 1
        });
        let index = if is_field { Value::I32_ZERO } else { call.arguments[2] };
        self.usage.handles.push(Handle { function, inst, kept, index, non_uniform: call.arguments[3] });
    }

    fn mark_counter(&mut self, llvm: &mut llvm::Module, body: &mut Body, handle: InstId) {
        let Some(call) = OpCall::of(llvm, body, handle) else { return };
        if call.op == DxilOp::CreateHandle {
            if let Some(key) = self.key(llvm, call) {
                self.usage.kept[self.positions[&key]].properties.has_counter = true;
            }
        } else if let (DxilOp::AnnotateHandle, &[_, properties]) = (call.op, call.arguments)
            && let Some(properties) = ResourceProperties::from_constant(llvm, properties)
            && let Some(operand) = body.operands_mut(handle).last_mut()
        {
            *operand = ResourceProperties { has_counter: true, ..properties }.to_constant(llvm);
        }
    }
}
