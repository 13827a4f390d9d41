//! Inlines calls. A library keeps those of `noinline` functions and of functions that are only declared.

use hlslc_dxil::{self as dxil, unmangled_name};
use hlslc_llvm::{Attribute, BlockId, Body, Flags, FunctionId, InstId, Module, Op, TypeId, Value, ValueKind};
use hlslc_source::{Code, Diagnostic};
use smallvec::SmallVec;

use crate::merge::Merged;
use crate::trace::Trace;
use crate::{error, handles};

/// The most instructions that a function may have once its calls are inlined.
const MOST_INSTRUCTIONS: usize = 1 << 22;

/// The body of each function that the result defines. All other definitions are removed.
pub fn inline(merged: &mut Merged) -> Result<Vec<(FunctionId, Body)>, Diagnostic> {
    let target = &mut merged.target;
    let defined: Vec<FunctionId> = target.llvm.defined_functions().map(|(id, _)| id).collect();
    let mut is_inlined = vec![false; target.llvm.functions.len()];
    defined.iter().for_each(|&id| is_inlined[id.index()] = !stays_a_call(target, id));

    let mut is_root: Vec<bool> = is_inlined.iter().map(|is_inlined| !is_inlined).collect();
    let patch_constants = target.entries.iter().filter_map(|entry| entry.state.patch_constant_function());
    let initializers = merged.initializers.iter().copied().filter(|_| target.is_library());
    let roots = merged.exports.iter().map(|export| export.0).chain(patch_constants).chain(initializers);
    roots.for_each(|root| is_root[root.index()] = true);
    let is_callable = |id: FunctionId| target.is_library() && is_root[id.index()] && !handles::is_passed_to(target, id);
    limit_inlining(&target.llvm, &defined, &mut is_inlined, is_callable)?;
    let (roots, others): (Vec<_>, Vec<_>) = defined.into_iter().partition(|id| is_root[id.index()]);
    let bodies = roots
        .into_iter()
        .map(|root| (root, inlined_body(&target.llvm, root, &is_inlined, &mut merged.trace)))
        .collect();
    others.into_iter().for_each(|id| target.llvm[id].removed = true);
    Ok(bodies)
}

fn stays_a_call(target: &dxil::Module, id: FunctionId) -> bool {
    let function = &target.llvm[id];
    target.is_library() && function.attributes.function.has(Attribute::NoInline) && !handles::is_passed_to(target, id)
}

/// Cuts long chains of the functions that can be called, and refuses recursion and functions that would grow too large.
fn limit_inlining(
    module: &Module,
    defined: &[FunctionId],
    is_inlined: &mut [bool],
    is_callable: impl Fn(FunctionId) -> bool,
) -> Result<(), Diagnostic> {
    let callees = |id: FunctionId| {
        let body = &module[id].body;
        body.callees().filter(|&callee| !module[callee].is_declaration())
    };
    let (mut sizes, mut is_entered) = (vec![None; is_inlined.len()], vec![false; is_inlined.len()]);
    let mut chains = vec![0; is_inlined.len()];
    let mut pending: Vec<(FunctionId, bool)> = defined.iter().rev().map(|&id| (id, false)).collect();
    while let Some((id, are_callees_done)) = pending.pop() {
        let name = unmangled_name(&module[id].name);
        if are_callees_done {
            let inlined = callees(id).filter(|callee| is_inlined[callee.index()]);
            let below = inlined.clone().map(|callee| chains[callee.index()]).max().unwrap_or(0);
            let size = inlined
                .filter_map(|callee| sizes[callee.index()])
                .fold(module[id].body.insts.len(), usize::saturating_add);
            if size > MOST_INSTRUCTIONS {
                return Err(error(Code::ShaderTooLarge, format!("'{name}' is too large once its calls are inlined")));
            }
            sizes[id.index()] = Some(size);
            chains[id.index()] = if is_callable(id) { below + 1 } else { below };
            is_inlined[id.index()] &= chains[id.index()] < hlslc_bind::MOST_INLINED_EXPORTS;
        } else if sizes[id.index()].is_none() {
            if std::mem::replace(&mut is_entered[id.index()], true) {
                return Err(error(Code::Recursion, format!("'{name}' is recursive, which HLSL does not allow")));
            }
            pending.push((id, true));
            pending.extend(callees(id).map(|callee| (callee, false)));
        }
    }
    Ok(())
}

fn inlined_body(module: &Module, root: FunctionId, is_inlined: &[bool], trace: &mut Option<Trace>) -> Body {
    let mut body = module[root].body.clone();
    // For each block that was split, the piece that has its terminator.
    let mut ends: Vec<Option<BlockId>> = Vec::new();
    let mut pending = body.order.clone();
    let mut phis: Vec<InstId> = pending.iter().flat_map(|&block| body.phis(block)).collect();
    while let Some(block) = pending.pop() {
        // From the end, so that each instruction moves once.
        for position in (0..body[block].len()).rev() {
            let call = body[block][position];
            let Some((callee, _)) = body.as_call(call).filter(|(callee, _)| is_inlined[callee.index()]) else {
                continue;
            };
            let rest = body.append_block();
            body[rest] = body[block].split_off(position);
            ends.resize(body.blocks.len(), None);
            ends[block.index()].get_or_insert(rest);
            let copied = body.order.len();
            splice(&mut body, &module[callee].body, call, [block, rest], trace);
            pending.extend_from_slice(&body.order[copied..]);
            phis.extend(body.order[copied - 1..].iter().flat_map(|&block| body.phis(block)));
        }
    }
    for phi in phis {
        for operand in body.operands_mut(phi) {
            let end = operand.as_block().and_then(|block| *ends.get(block.index())?);
            *operand = end.map_or(*operand, BlockId::value);
        }
    }
    hlslc_opt::remove_unreachable(&mut body);
    body
}

/// Puts a copy of `callee` between two blocks. The `call` that starts the second becomes a phi of the results.
fn splice(body: &mut Body, callee: &Body, call: InstId, [before, after]: [BlockId; 2], trace: &mut Option<Trace>) {
    let arguments = SmallVec::<[Value; 8]>::from_slice(&body.operands(call)[1..]);
    let (first_inst, first_block) = (body.insts.len() as u32, body.blocks.len() as u32);
    let copy = |value: Value| match value.kind() {
        ValueKind::Inst(inst) => InstId(first_inst + inst.0).value(),
        ValueKind::Block(block) => BlockId(first_block + block.0).value(),
        ValueKind::Argument(argument) => arguments[argument.index()],
        _ => value,
    };
    // The jump takes over the call's place in the source, with the notes that come before it.
    let call_position = std::mem::take(&mut body[call].position);
    for (id, inst) in (0..).map(InstId).zip(&callee.insts) {
        let operands: SmallVec<[Value; 12]> = callee.operands(id).iter().map(|&operand| copy(operand)).collect();
        let position = trace.as_mut().map_or(0, |trace| trace.inline(inst.position, call_position, copy));
        body.create(inst.op, inst.flags, inst.ty, &operands, position);
    }
    let attachments = callee.attachments.iter().map(|(inst, nodes)| (InstId(first_inst + inst.0), nodes.clone()));
    body.attachments.extend(attachments);
    body.blocks
        .extend(callee.blocks.iter().map(|insts| insts.iter().map(|inst| InstId(first_inst + inst.0)).collect()));

    let mut results = Vec::new();
    for block in callee.order.iter().map(|block| BlockId(first_block + block.0)) {
        body.order.push(block);
        if let Some(exit) = body.terminator(block).filter(|&exit| body[exit].op == Op::Ret) {
            results.extend(body.operands(exit).first().into_iter().flat_map(|&result| [result, block.value()]));
            body[exit].op = Op::Br;
            body.set_operands(exit, &[after.value()]);
        }
    }
    let jump = body.create(Op::Br, Flags::NONE, TypeId::VOID, &[copy(callee.order[0].value())], call_position);
    body.place(before, jump);
    if body[call].ty == TypeId::VOID {
        body[after].remove(0);
    } else {
        (body[call].op, body[call].flags) = (Op::Phi, Flags::NONE);
        body.set_operands(call, &results);
    }
}
