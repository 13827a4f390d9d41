//! No target allows a phi or select of handles, so each becomes one handle of a choice among indices.

mod blame;
mod uniformity;

use hlslc_llvm::{Flags, InstId, Op, Value};
use hlslc_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Builder, HandleKind, Role};
use blame::ambiguous_choice;

/// The operands of a call that makes a handle: the callee, the code, then the arguments.
type HandleCall = SmallVec<[Value; 6]>;

/// What decides which choices are refused, and where.
#[derive(Clone, Copy, Default)]
pub struct Strictness {
    pub is_optimizing: bool,
    /// Whether a resource that some path leaves unset is refused, if every path goes on to use it.
    pub refuses_partly_set: bool,
}

/// Moves one layer of handle-making calls after the choices among them, and tells whether that changed anything.
/// `is_single` tells whether the resource with an id has only one register.
pub fn resolve_choices(
    builder: &mut Builder,
    is_single: &dyn Fn(u32) -> bool,
    strictness: Strictness,
) -> Result<bool, Diagnostic> {
    Resolver { builder, is_single, strictness }.resolve()
}

struct Resolver<'a> {
    builder: &'a mut Builder,
    is_single: &'a dyn Fn(u32) -> bool,
    strictness: Strictness,
}

impl Resolver<'_> {
    fn resolve(&mut self) -> Result<bool, Diagnostic> {
        let body = &self.builder.body;
        let is_choice = |inst: &InstId| {
            body[*inst].ty == self.builder.handle_type && matches!(body[*inst].op, Op::Phi | Op::Select)
        };
        let choices: Vec<InstId> = body.placed().filter(is_choice).collect();
        if choices.is_empty() {
            return self.refuse_unset_handles().map(|()| false);
        }
        let calls = self.common_calls(&choices)?;
        self.refuse_partly_set()?;
        let mut diverges =
            self.builder.dialect.infers_non_uniform_handles() && uniformity::may_diverge(self.builder, &choices);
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
            diverges |= operands.iter().any(|index| self.builder.non_uniform_constants.contains(index));
            self.builder.body.set_operands(inner[&choice], &operands);
        }
        for &choice in &choices {
            let mut call = calls[&choice].clone();
            let (varying, flag) = self.varying(&call);
            // An index chosen among zeros and unset values is zero, though clean-up may be unable to prove it.
            let is_single = self.is_of_single_resource(&call);
            call[varying] = if is_single { Value::I32_ZERO } else { inner[&choice].value() };
            if let Some(flag) = flag.filter(|_| diverges && !is_single) {
                call[flag] = Value::TRUE;
            }
            self.builder.body[choice].op = Op::Call;
            self.builder.body.set_operands(choice, &call);
        }
        self.drop_inner_annotations(inner.values().copied());
        let body = &mut self.builder.body;
        for block in 0..body.blocks.len() {
            let insts = body.blocks[block].iter().flat_map(|&inst| [inner.get(&inst).copied(), Some(inst)]);
            let mut insts: Vec<_> = insts.flatten().collect();
            insts.sort_by_key(|&inst| body[inst].op != Op::Phi);
            body.blocks[block] = insts;
        }
        Ok(true)
    }

    /// A choice that was annotated again, to make it coherent, is now an annotation itself. The outer one holds.
    fn drop_inner_annotations(&mut self, annotated_choices: impl Iterator<Item = InstId>) {
        let builder = &mut *self.builder;
        let annotated = |builder: &Builder, value: Value| {
            builder.as_handle(value).filter(|made| made.0 == HandleKind::Typed).map(|made| made.1[0])
        };
        let annotations = builder.body.placed().filter(|inst| annotated(builder, inst.value()).is_some());
        for user in annotations.chain(annotated_choices).collect::<Vec<_>>() {
            for position in 0..builder.body.operands(user).len() {
                if let Some(handle) = annotated(builder, builder.body.operands(user)[position]) {
                    builder.body.operands_mut(user)[position] = handle;
                }
            }
        }
    }

    fn is_handle(&self, value: Value) -> bool {
        self.builder.type_of(value) == self.builder.handle_type
    }

    fn is_of_single_resource(&self, call: &[Value]) -> bool {
        self.builder.operation(call).is_some_and(|operation| operation.role == Role::Handle(HandleKind::Bound))
            && self.builder.as_int(call[3]).is_some_and(|id| (self.is_single)(id as u32))
    }

    /// The operand in which two handles of one resource may differ, and the non-uniform flag if there is one.
    fn varying_operands(&self, call: &[Value]) -> Option<(usize, Option<usize>)> {
        let Role::Handle(kind) = self.builder.operation(call)?.role else { return None };
        Some((2 + kind.varying_argument(), kind.is_indexed().then(|| call.len() - 1)))
    }

    fn varying(&self, call: &[Value]) -> (usize, Option<usize>) {
        self.varying_operands(call).expect("the call makes a handle")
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
    fn common_calls(&self, choices: &[InstId]) -> Result<FxHashMap<InstId, HandleCall>, Diagnostic> {
        let mut calls = FxHashMap::<InstId, HandleCall>::default();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &choice in choices {
                let merged = self.merge_sources(choice, &calls).map_err(|()| {
                    ambiguous_choice(self.builder, choice, self.strictness.is_optimizing, "it may be one of several")
                })?;
                if let Some(merged) = merged {
                    has_changed |= calls.insert(choice, merged.clone()) != Some(merged);
                }
            }
        }
        match choices.iter().find(|choice| !calls.contains_key(choice)) {
            Some(&choice) => Err(self.unset_resource(choice)),
            None => Ok(calls),
        }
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
            let (varying, flag) = self.varying_operands(call).ok_or(())?;
            let merged = merged.get_or_insert_with(|| call.into());
            for position in (0..call.len()).filter(|&position| position != varying && Some(position) != flag) {
                let known = merged.get_mut(position).ok_or(())?;
                if *known != call[position] {
                    *known =
                        self.builder.dialect.more_coherent(&self.builder.module, *known, call[position]).ok_or(())?;
                }
            }
            if let Some(flag) = flag.filter(|&flag| call[flag] == Value::TRUE) {
                merged[flag] = Value::TRUE;
            }
        }
        Ok(merged)
    }

    fn refuse_partly_set(&mut self) -> Result<(), Diagnostic> {
        let unset = self.builder.undef(self.builder.handle_type);
        let body = &self.builder.body;
        for &block in body.order.iter().filter(|_| self.strictness.refuses_partly_set) {
            let has_operand = |inst: InstId, value| body.operands(inst).contains(&value);
            let is_used = |phi: InstId| {
                body[block].iter().any(|&inst| body[inst].op == Op::Call && has_operand(inst, phi.value()))
            };
            if let Some(phi) = body.phis(block).find(|&phi| has_operand(phi, unset) && is_used(phi)) {
                return Err(ambiguous_choice(
                    self.builder,
                    phi,
                    self.strictness.is_optimizing,
                    "some path does not assign it",
                ));
            }
        }
        Ok(())
    }

    fn refuse_unset_handles(&mut self) -> Result<(), Diagnostic> {
        let unset = self.builder.undef(self.builder.handle_type);
        let body = &self.builder.body;
        let user = body.placed().find(|&inst| body[inst].op == Op::Call && body.operands(inst).contains(&unset));
        user.map_or(Ok(()), |inst| Err(self.unset_resource(inst)))
    }

    fn unset_resource(&self, inst: InstId) -> Diagnostic {
        Diagnostic::error(Code::UnsetResource, self.span_of(inst), "a local resource is used before it is assigned")
    }

    fn span_of(&self, inst: InstId) -> Span {
        Span::at(self.builder.body[inst].position)
    }
}
