//! Whether lanes may choose different handles.

use hlslc_llvm::{Cfg, Dominators, InstId, Op};
use rustc_hash::FxHashSet;

use crate::{Access, Builder};

/// Whether a condition of one of `choices` depends on more than constants and read-only resources. The indices among
/// which they choose do not count, as it is for the source to mark those.
pub(super) fn may_diverge(builder: &Builder, choices: &[InstId]) -> bool {
    let (body, cfg) = (&builder.body, Cfg::new(&builder.body));
    let (dominators, homes) = (Dominators::new(&cfg), body.homes());
    let (mut pending, mut seen, mut ways) = (Vec::new(), FxHashSet::default(), FxHashSet::default());
    pending.extend(choices.iter().map(|&choice| (choice, false)));
    while let Some((inst, has_index)) = pending.pop() {
        if !seen.insert((inst, has_index)) {
            continue;
        }
        let operands = body.operands(inst);
        match body[inst].op {
            // One without arguments names a variable, which may be an input.
            Op::Call
                if operands.len() > 2 && builder.operation(operands).is_some_and(|it| it.access == Access::None) => {}
            Op::Call | Op::Load { .. } | Op::AtomicRmw(..) | Op::CmpXchg { .. } => return true,
            Op::Phi => {
                let (join, mut blocks) = (homes[inst.index()], vec![homes[inst.index()]]);
                while let Some(block) = blocks.pop() {
                    for &from in cfg.predecessors(block).iter().filter(|&&from| ways.insert((from, join))) {
                        pending.extend(body.terminator(from).map(|branch| (branch, true)));
                        blocks.extend(Some(from).filter(|_| dominators.parent(join) != Some(from)));
                    }
                }
            }
            _ => {}
        }
        let sources = operands.iter().filter_map(|operand| operand.as_inst());
        pending.extend(sources.filter(|&it| has_index || body[it].ty != builder.handle_type).map(|it| (it, true)));
    }
    false
}
