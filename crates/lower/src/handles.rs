//! Resource handles.
//!
//! For every shader model, a bound resource is `createHandle(class, id, index, non_uniform)`, where `id` is the index of
//! its [`ResourceId`] and `index` counts from the start of its range; `finish` rewrites these calls once registers are
//! known. A descriptor from a heap is already final: `annotateHandle` of `createHandleFromHeap`.
//!
//! During the walk handles flow through phis and selects like any value. DXIL forbids that, so afterwards each such
//! choice among handles becomes one handle of a choice among indices.

use hlslc_dxil::{DxilOp, OpCall};
use hlslc_hl::interface::{Resource, ResourceId};
use hlslc_hl::{Coherence, TypeId};
use hlslc_llvm::{self as llvm, Flags, InstId, Op, Value};
use hlslc_source::Span;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::lowerer::{Leaves, Lowerer};

/// The operands of a call that makes a handle: the callee, the opcode, then the arguments.
type HandleCall = SmallVec<[Value; 6]>;

/// The operand in which two handles of one resource may differ, and the non-uniform flag if there is one.
fn varying_operands(op: DxilOp) -> Option<(usize, Option<usize>)> {
    match op {
        DxilOp::CreateHandle => Some((4, Some(5))),
        DxilOp::CreateHandleFromHeap => Some((2, Some(4))),
        DxilOp::AnnotateHandle => Some((2, None)),
        _ => None,
    }
}

impl Lowerer<'_> {
    pub fn resource_handle(&mut self, id: ResourceId, index: Value) -> Value {
        let class = self.builder.i8(self.module.interface.resources[id].class as u8);
        let arguments = [class, self.builder.i32(id.index() as u32), index, self.is_non_uniform(index)];
        self.builder.op(DxilOp::CreateHandle, llvm::TypeId::VOID, &arguments)
    }

    /// The resource that `handle` is known to be of.
    pub fn bound_resource(&self, handle: Value) -> Option<&Resource> {
        self.resource_made_by(self.builder.definition(handle).filter(|&(op, _)| op == Op::Call)?.1)
    }

    fn resource_made_by(&self, call: &[Value]) -> Option<&Resource> {
        let [_, opcode, _, id, ..] = *call else { return None };
        let is_bound = self.builder.as_int(opcode)? == u64::from(DxilOp::CreateHandle.opcode());
        let id = self.builder.as_int(id).filter(|_| is_bound)?;
        Some(&self.module.interface.resources[ResourceId::new(id as usize)])
    }

    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`, which a conversion then gives a type.
    pub fn heap_handle(&mut self, index: Value, is_sampler: bool) -> Value {
        let arguments = [index, Value::bool(is_sampler), self.is_non_uniform(index)];
        self.builder.op(DxilOp::CreateHandleFromHeap, llvm::TypeId::VOID, &arguments)
    }

    /// A descriptor from a heap as an object of type `ty`. A bound resource keeps the properties it was declared with.
    pub fn retype_handle(&mut self, handle: Value, ty: TypeId, coherence: Coherence) -> Value {
        let descriptor = match self.builder.op_call(handle) {
            Some(OpCall { op: DxilOp::AnnotateHandle, arguments }) => arguments[0],
            Some(OpCall { op: DxilOp::CreateHandle, .. }) => return handle,
            _ if coherence != Coherence::None => return handle,
            _ => handle,
        };
        let properties = self.types.object(ty).and_then(|object| self.module.object_properties(object, coherence));
        let Some(properties) = properties else { return handle };
        let properties = properties.to_constant(&mut self.builder.module);
        self.builder.op(DxilOp::AnnotateHandle, llvm::TypeId::VOID, &[descriptor, properties])
    }

    /// `handles`, a resource of type `ty` or an array of them, with `coherence`.
    pub fn make_coherent(&mut self, ty: TypeId, coherence: Coherence, handles: &[Value]) -> Leaves {
        handles.iter().map(|&handle| self.retype_handle(handle, self.types.innermost(ty), coherence)).collect()
    }

    /// Whether `index` is computed from the result of `NonUniformResourceIndex`, as an `i1` constant.
    fn is_non_uniform(&self, index: Value) -> Value {
        if self.non_uniform.is_empty() {
            return Value::FALSE;
        }
        let (mut pending, mut seen) = (vec![index], FxHashSet::default());
        while let Some(value) = pending.pop() {
            let Some((op, operands)) = self.builder.definition(value).filter(|_| seen.insert(value)) else { continue };
            if self.non_uniform.contains(&value) {
                return Value::TRUE;
            }
            if matches!(op, Op::Binary(_) | Op::Cast(_) | Op::Select | Op::Phi) {
                pending.extend(operands);
            }
        }
        Value::FALSE
    }

    /// Moves one layer of handle-making calls after the choices among them, and tells whether that changed anything.
    pub fn resolve_handles(&mut self) -> bool {
        let body = &self.builder.body;
        let is_choice =
            |inst: &InstId| body[*inst].ty == self.handle_type && matches!(body[*inst].op, Op::Phi | Op::Select);
        let choices: Vec<InstId> = body.placed().filter(is_choice).collect();
        let calls = if choices.is_empty() { None } else { self.common_calls(&choices) };
        let Some(calls) = calls else {
            self.refuse_unset_handles();
            return false;
        };
        let mut inner = FxHashMap::default();
        for &choice in &choices {
            let ty = self.builder.type_of(calls[&choice][self.varying(&calls[&choice]).0]);
            let body = &mut self.builder.body;
            inner.insert(choice, body.create(body[choice].op, Flags::NONE, ty, &[], body[choice].position));
        }
        for &choice in &choices {
            let operands = SmallVec::<[Value; 8]>::from_slice(self.builder.body.operands(choice));
            let operands: Vec<_> =
                operands.iter().map(|&operand| self.varying_part(operand, inner[&choice], &inner)).collect();
            self.builder.body.set_operands(inner[&choice], &operands);
        }
        for &choice in &choices {
            let mut call = calls[&choice].clone();
            let varying = self.varying(&call).0;
            // An index chosen among zeros and unset values is zero, though clean-up may be unable to prove it.
            let is_single = self.resource_made_by(&call).is_some_and(|resource| resource.binding.count == 1);
            call[varying] = if is_single { Value::I32_ZERO } else { inner[&choice].value() };
            self.builder.body[choice].op = Op::Call;
            self.builder.body.set_operands(choice, &call);
        }
        let body = &mut self.builder.body;
        for block in 0..body.blocks.len() {
            let insts = body.blocks[block].iter().flat_map(|&inst| [inner.get(&inst).copied(), Some(inst)]);
            let mut insts: Vec<_> = insts.flatten().collect();
            insts.sort_by_key(|&inst| body[inst].op != Op::Phi);
            body.blocks[block] = insts;
        }
        true
    }

    fn varying(&self, call: &[Value]) -> (usize, Option<usize>) {
        let op = self.builder.as_int(call[1]).and_then(|opcode| DxilOp::from_opcode(opcode as u32));
        op.and_then(varying_operands).expect("the call makes a handle")
    }

    /// What takes the place of `operand` when a choice among handles becomes `choice`.
    fn varying_part(&mut self, operand: Value, choice: InstId, inner: &FxHashMap<InstId, InstId>) -> Value {
        match (operand.as_inst(), self.builder.definition(operand)) {
            _ if !self.is_handle(operand) => operand,
            (Some(_), Some((Op::Call, call))) => call[self.varying(call).0],
            (Some(inst), _) => inner[&inst].value(),
            (None, _) => self.builder.undef(self.builder.body[choice].ty),
        }
    }

    /// For each choice, the call that all its handles share but for their varying operand.
    fn common_calls(&mut self, choices: &[InstId]) -> Option<FxHashMap<InstId, HandleCall>> {
        let mut calls = FxHashMap::<InstId, HandleCall>::default();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &choice in choices {
                let Ok(merged) = self.merge_sources(choice, &calls) else {
                    self.set_span(Span::at(self.builder.body[choice].position));
                    self.error("ambiguous-resource", "local resource not guaranteed to map to unique global resource");
                    return None;
                };
                if let Some(merged) = merged {
                    has_changed |= calls.insert(choice, merged.clone()) != Some(merged);
                }
            }
        }
        if calls.len() != choices.len() {
            self.error("unset-resource", "a local resource is used before it is assigned");
        }
        (calls.len() == choices.len()).then_some(calls)
    }

    /// Fails if the handles that `choice` chooses among are of different resources.
    fn merge_sources(&self, choice: InstId, calls: &FxHashMap<InstId, HandleCall>) -> Result<Option<HandleCall>, ()> {
        let mut merged = calls.get(&choice).cloned();
        for &source in self.builder.body.operands(choice).iter().filter(|&&operand| self.is_handle(operand)) {
            let call = match self.builder.definition(source) {
                Some((Op::Call, call)) => Some(call),
                _ => source.as_inst().and_then(|inst| calls.get(&inst)).map(|call| &call[..]),
            };
            let Some(call) = call else { continue };
            let (varying, flag) = self.varying(call);
            let merged = merged.get_or_insert_with(|| call.into());
            let mut fixed = (0..call.len()).filter(|&position| position != varying && Some(position) != flag);
            if fixed.any(|position| merged.get(position) != Some(&call[position])) {
                return Err(());
            }
            if let Some(flag) = flag.filter(|&flag| call[flag] == Value::TRUE) {
                merged[flag] = Value::TRUE;
            }
        }
        Ok(merged)
    }

    fn refuse_unset_handles(&mut self) {
        let unset = self.builder.undef(self.handle_type);
        let body = &self.builder.body;
        let user = body.placed().find(|&inst| body[inst].op == Op::Call && body.operands(inst).contains(&unset));
        if let Some(inst) = user {
            self.set_span(Span::at(self.builder.body[inst].position));
            self.error("unset-resource", "a local resource is used before it is assigned");
        }
    }
}
