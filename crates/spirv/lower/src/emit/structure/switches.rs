//! Switches. A case that falls into another stands just before it, in the code and among the labels.

use hlslc_llvm::{BlockId, Body, Cfg, InstId, Op, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::arrivals::Edge;
use super::branches::{Arm, Route, target_of};
use super::layout::{Construct, Layout, Task};

/// Lets switches lead straight to the joins that empty cases jump to, which can then be cases themselves. Tells whether
/// that has made `cfg` out of date.
pub(super) fn skip_empty_cases(body: &mut Body, cfg: &Cfg) -> bool {
    let mut has_skipped = false;
    for &block in cfg.reverse_postorder() {
        let Some(switch) = body.terminator(block).filter(|&branch| body[branch].op == Op::Switch) else { continue };
        let (mut seen, mut skipped) = (FxHashSet::default(), FxHashMap::default());
        // A phi cannot tell two edges from one block apart.
        let mut targets: FxHashSet<_> = cfg.successors(block).iter().copied().collect();
        for &case in cfg.successors(block).iter().filter(|&&case| seen.insert(case)) {
            if let [jump] = body[case][..]
                && let (Op::Br, &[join]) = (body[jump].op, body.operands(jump))
                && body.attachments_of(jump).is_empty()
                && cfg.predecessors(case).iter().all(|&from| from == block)
                && targets.insert(target_of(join))
            {
                skipped.insert(case.value(), join);
                body.rename_incoming(target_of(join), case, block);
            }
        }
        body.operands_mut(switch).iter_mut().for_each(|operand| *operand = *skipped.get(operand).unwrap_or(operand));
        has_skipped |= !skipped.is_empty();
    }
    has_skipped
}

impl Layout<'_> {
    pub fn switch(&mut self, source: BlockId, branch: InstId) {
        let (header, plan, operands) = (self.block, self.plan, self.body.operands(branch));
        let (mut new_operands, default) = (operands[..2].to_vec(), target_of(operands[1]));
        let mut labels = IndexMap::<BlockId, SmallVec<[Value; 1]>, FxBuildHasher>::default();
        for pair in operands[2..].chunks_exact(2).filter(|pair| pair[1] != operands[1]) {
            labels.entry(target_of(pair[1])).or_default().push(pair[0]);
        }
        labels.insert(default, SmallVec::new());
        self.body.place(header, branch);
        self.push_scope(Construct::Switch);
        // A case of an outer switch may be a target too, but is no case of this one.
        let is_own = |block: BlockId| plan[block].is_arm && plan[block].dominator == Some(source);
        let firsts = labels.keys().copied().filter(|&block| !(is_own(block) && plan[block].is_fallen_into));
        let chain = |first| std::iter::successors(Some(first), |&case| plan[case].next_case.filter(|_| is_own(case)));
        let (mut cases, mut has_direct_edge) = (Vec::new(), false);
        for target in firsts.flat_map(chain) {
            let (arrivals, content) = (self.jump(source, target), is_own(target).then_some(target));
            let is_direct = content.is_none() && !has_direct_edge && self.route(&arrivals) == Route::BreakSwitch;
            let block = if is_direct {
                has_direct_edge = true;
                self.send(Route::BreakSwitch, Edge { from: header, arrivals })
            } else {
                let block = self.new_block();
                if content.is_some() && plan[target].is_fallen_into {
                    self.fallen_into.insert(target, (block, Edge { from: header, arrivals }));
                } else {
                    cases.extend([Task::Case(block, Arm { arrivals, content }), Task::Leave]);
                }
                block
            };
            new_operands.extend(labels[&target].iter().flat_map(|&label| [label, block.value()]));
            if target == default {
                new_operands[1] = block.value();
            }
        }
        self.body.set_operands(branch, &new_operands);
        self.arrivals.clear();
        self.tasks.push(Task::Close);
        self.tasks.extend(cases.into_iter().rev());
    }

    pub fn case(&mut self, block: BlockId, Arm { arrivals, content }: Arm) {
        self.open(block, arrivals);
        content.into_iter().for_each(|case| self.enter_case(case));
    }

    fn enter_case(&mut self, case: BlockId) {
        if let Some(next) = self.plan[case].next_case {
            self.tasks.push(Task::FallInto(next));
            self.await_block(next, false);
        }
        self.tasks.push(Task::Enter(case));
    }

    pub fn fall_into(&mut self, case: BlockId) {
        if self.arrivals.len() > 1 {
            self.tasks.push(Task::FallInto(case));
            self.single_out(case, None);
        } else if let Some((block, from_switch)) = self.fallen_into.remove(&case) {
            let fall = self.end(Op::Br, &[block.value()]);
            self.gather(block, vec![from_switch, fall]);
            self.enter_case(case);
        }
    }
}
