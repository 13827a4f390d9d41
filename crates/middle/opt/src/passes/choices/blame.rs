//! The error for a choice among resources that no target can express, on the line where DXC gives it.

use hlslc_llvm::{BlockId, Body, InstId, Op, TypeId};
use hlslc_source::{Code, Diagnostic, Span};
use rustc_hash::FxHashSet;

use crate::Builder;

/// `choice` is a phi or a select of handles.
#[cold]
pub(super) fn ambiguous_choice(builder: &Builder, choice: InstId, is_optimizing: bool, reason: &str) -> Diagnostic {
    let (body, handle_type) = (&builder.body, builder.body[choice].ty);
    let sources = body.operands(choice).iter().filter_map(|operand| operand.as_inst()).map(|inst| body[inst]);
    let sources: Vec<_> =
        sources.filter(|inst| inst.op == Op::Call && inst.ty == handle_type).map(|inst| inst.position).collect();
    let (chosen, used) = (body[choice].position, final_user(body, choice).map(|inst| body[inst].position));
    let blamed = match body[choice].op {
        // A variable index into an array of resources.
        Op::Select if used == Some(chosen) => sources.iter().copied().max(),
        Op::Select => None,
        _ => bare_branch(builder, handle_type).filter(|_| is_optimizing).map(|inst| body[inst].position).or(used),
    };
    let blamed = blamed.unwrap_or(chosen);
    let message = format!("local resource not guaranteed to map to unique global resource: {reason}");
    let labels = sources.into_iter().map(|source| (source, "it may come from here"));
    let labels = labels.chain(used.map(|used| (used, "it is used here"))).filter(|label| label.0 != blamed);
    labels.fold(Diagnostic::error(Code::AmbiguousResource, Span::at(blamed), message), |error, (position, message)| {
        error.with_label(Span::at(position), message)
    })
}

/// The first operation that the handle `choice` reaches, perhaps through later choices.
fn final_user(body: &Body, choice: InstId) -> Option<InstId> {
    let mut reached = FxHashSet::from_iter([choice.value()]);
    body.placed().find(|&inst| {
        let is_user = body.operands(inst).iter().any(|operand| reached.contains(operand));
        let is_handle = body[inst].ty == body[choice].ty;
        reached.extend((is_user && is_handle).then(|| inst.value()));
        is_user && !is_handle
    })
}

/// The first branch that does nothing but choose among resources, which DXC would have made a select.
fn bare_branch(builder: &Builder, handle_type: TypeId) -> Option<InstId> {
    let body = &builder.body;
    let is_handle = |inst: &InstId| body[*inst].ty == handle_type;
    let is_bare_handle = |inst: &InstId| is_handle(inst) && body[*inst].op == Op::Call;
    let after_arm = |block: BlockId| match body[block].split_last() {
        Some((&last, rest)) if body[last].op == Op::Br && rest.iter().all(is_bare_handle) => {
            body.successors(block).next()
        }
        _ => Some(block),
    };
    body.order.iter().find_map(|&block| {
        let branch = body.terminator(block).filter(|&branch| body[branch].op == Op::CondBr)?;
        let mut targets = body.successors(block).map(after_arm);
        let join = targets.next()?.filter(|&join| targets.next() == Some(Some(join)))?;
        let has_hint = builder.dialect.flattens(&builder.module, body, branch).is_some();
        (!has_hint && body.phis(join).any(|phi| is_handle(&phi))).then_some(branch)
    })
}
