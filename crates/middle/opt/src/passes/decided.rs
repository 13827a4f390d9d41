//! Lets a path that has decided `a || b` or `a && b` skip the branch on the result. What `b` computed then dominates
//! the code that the branch guards, which can reuse it.
//!
//! Lanes meet at such a branch, so it is skipped only if nothing after it involves other lanes. A path skips only to where
//! all meet again, and never inside a loop, so no code runs more often for it.

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, InstId, Op, Value};
use smallvec::SmallVec;

use super::phis;
use crate::Builder;

/// It keeps a long chain of conditions linear.
const MOST_PATHS: usize = 32;

/// Tells whether any path has changed.
pub(super) fn skip_branches(builder: &mut Builder, cfg: &Cfg) -> bool {
    let body = &builder.body;
    let (mut tests, mut end_of_loops) = (Vec::new(), None);
    for &block in cfg.reverse_postorder() {
        end_of_loops = end_of_loops.max(cfg.latches(block).map(|latch| cfg.rank(latch)).max());
        if end_of_loops < Some(cfg.rank(block)) {
            tests.extend(tested_phi(body, block).map(|phi| (block, phi)));
        }
    }
    let involves_lanes = |&inst: &InstId| body[inst].op == Op::Call && builder.involves_lanes(body.operands(inst));
    let Some(&(first, _)) = tests.first() else { return false };
    let mut later = cfg.reverse_postorder().iter().rev().take_while(|&&block| block != first);
    if let Some(&last) = later.find(|&&block| body[block].iter().any(involves_lanes)) {
        tests.retain(|&(block, _)| cfg.rank(block) > cfg.rank(last));
    }
    if tests.is_empty() {
        return false;
    }
    let body = &mut builder.body;
    let mut uses = vec![0u8; body.insts.len()];
    for used in body.placed().flat_map(|inst| body.operands(inst)).filter_map(|operand| operand.as_inst()) {
        uses[used.index()] = uses[used.index()].saturating_add(1);
    }
    let (post, mut has_changed) = (Dominators::post(cfg), false);
    for (block, phi) in tests.into_iter().filter(|(_, phi)| uses[phi.index()] == 1) {
        if let Some(join) = post.parent(block).filter(|&join| !cfg.is_loop_header(join)) {
            has_changed |= skip_to(body, block, phi, join);
        }
    }
    has_changed
}

/// The phi of a block that does nothing but branch on it, without a hint.
fn tested_phi(body: &Body, block: BlockId) -> Option<InstId> {
    let [phi, branch] = body[block][..] else { return None };
    let is_test = (body[phi].op, body[branch].op) == (Op::Phi, Op::CondBr) && body.operands(branch)[0] == phi.value();
    (is_test && body.attachments_of(branch).is_empty()).then_some(phi)
}

fn skip_to(body: &mut Body, block: BlockId, phi: InstId, join: BlockId) -> bool {
    let outcome = match [1, 2].map(|arm| body.operands(body[block][1])[arm] == join.value()) {
        [true, false] => Value::TRUE,
        [false, true] => Value::FALSE,
        _ => return false,
    };
    // A phi cannot tell two edges from one block apart.
    let has_one_edge = |&source: &BlockId| {
        body.terminator(source).is_some_and(|branch| body[branch].op != Op::Switch)
            && body.successors(source).filter(|next| [block, join].contains(next)).count() == 1
    };
    let decided = body.incoming(phi).filter(|&(value, _)| value == outcome).map(|(_, source)| source);
    let sources: SmallVec<[BlockId; 4]> = decided.filter(has_one_edge).take(MOST_PATHS).collect();
    for index in 0..body.phis(join).count() {
        let outer = body[join][index];
        let passed = body.incoming(outer).filter(|&(_, from)| from == block);
        let added = passed.flat_map(|(value, _)| sources.iter().flat_map(move |source| [value, source.value()]));
        let operands: SmallVec<[Value; 16]> = body.operands(outer).iter().copied().chain(added).collect();
        body.set_operands(outer, &operands);
    }
    sources.iter().for_each(|&source| phis::redirect(body, source, block, join));
    phis::retain_incoming(body, block, |source| !sources.contains(&source));
    if let Some(rewrites) = body.rewrites.as_mut().filter(|_| !sources.is_empty()) {
        rewrites.bypassed.push((block, join));
    }
    !sources.is_empty()
}
