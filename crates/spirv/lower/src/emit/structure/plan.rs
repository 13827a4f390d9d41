//! Decides where each block goes: in an arm of the branch that leads to it, or after some construct.

use std::cmp::Reverse;

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, Op};
use smallvec::SmallVec;

use super::loops::Loops;
use super::{Kind, forward_sources};

/// Code that only one exit of a loop leads to stays in the loop, as if before a `break`, up to this many instructions.
const HEAVIEST_BREAK: u32 = 200;
/// The same after the loop's own test, where the code most likely followed the loop in the source.
const HEAVIEST_TAIL: u32 = 24;
/// How much of such code is moved after one loop or switch. Each piece costs a flag for each other one.
const MOST_MOVED: usize = 8;
/// From how deep in branches, or from how many loops and switches, a block is reached without a construct of its own.
const DEEPEST_FALL: u32 = 12;
const MOST_GUARDS: u32 = 4;

#[derive(Clone, Default)]
pub(super) struct Node {
    pub dominator: Option<BlockId>,
    /// The blocks that go after its loop, in order.
    pub exits: SmallVec<[BlockId; 2]>,
    /// Those that go after its branch.
    pub follows: SmallVec<[BlockId; 2]>,
    /// Whether it goes in an arm or a case of its dominator.
    pub is_arm: bool,
    pub is_header: bool,
    /// The case that it falls into.
    pub next_case: Option<BlockId>,
    pub is_fallen_into: bool,
    /// Whether the code before it is wrapped in a construct that can be left from any depth.
    pub is_break_target: bool,
    /// Of all that it dominates: about how many instructions there are, and whether one involves other lanes.
    pub weight: u32,
    is_convergent: bool,
    /// Whether it dominates the function's one return, so that every other path ends the invocation.
    pub returns: bool,
}

pub(super) struct Plan {
    nodes: Vec<Node>,
}

impl std::ops::Index<BlockId> for Plan {
    type Output = Node;

    fn index(&self, block: BlockId) -> &Node {
        &self.nodes[block.index()]
    }
}

impl std::ops::IndexMut<BlockId> for Plan {
    fn index_mut(&mut self, block: BlockId) -> &mut Node {
        &mut self.nodes[block.index()]
    }
}

/// Code outside a loop to which only one exit leads.
struct Tail {
    header: BlockId,
    block: BlockId,
    follows_test: bool,
}

/// Where some code stands.
#[derive(Clone, Copy, Default)]
struct Context {
    /// The block that comes when it ends.
    next: Option<BlockId>,
    /// The innermost loop or switch around it, with its depth.
    breakable: Option<(BlockId, u32)>,
    depth: u32,
}

fn is_join(cfg: &Cfg, block: BlockId) -> bool {
    let mut sources = forward_sources(cfg, block);
    let first = sources.next();
    sources.any(|other| Some(other) != first)
}

fn ends_in(body: &Body, block: BlockId, op: Op) -> bool {
    body.terminator(block).is_some_and(|branch| body[branch].op == op)
}

impl Plan {
    pub fn new(body: &Body, cfg: &Cfg, loops: &Loops, kinds: &[Kind]) -> Option<Plan> {
        let (dominators, order) = (&Dominators::new(cfg), cfg.reverse_postorder());
        if !order.iter().all(|&header| cfg.latches(header).all(|latch| dominators.dominates(header, latch))) {
            return None;
        }
        let mut plan = Plan { nodes: vec![Node::default(); cfg.block_count()] };
        for &block in order.iter().rev() {
            let node = &mut plan[block];
            (node.dominator, node.is_header) = (dominators.parent(block), loops.is_header(block));
            node.weight += body[block].len() as u32 + if node.is_header { HEAVIEST_BREAK } else { 0 };
            node.is_convergent |= body[block].iter().any(|inst| kinds[inst.index()] == Kind::Convergent);
            node.returns |= ends_in(body, block, Op::Ret);
            let (weight, is_convergent, returns) = (node.weight, node.is_convergent, node.returns);
            if let Some(parent) = dominators.parent(block) {
                plan[parent].weight += weight;
                plan[parent].is_convergent |= is_convergent;
                plan[parent].returns |= returns;
            }
        }
        let tails = plan.place(cfg, dominators, loops);
        plan.move_tails(tails, cfg, loops);
        for &block in order.iter().filter(|&&block| ends_in(body, block, Op::Switch)) {
            plan.move_shared_cases(block, cfg);
            plan.find_falls(block, cfg, dominators);
        }
        plan.find_break_targets(body, cfg);
        Some(plan)
    }

    /// Puts each join after its dominator's branch, or after the outermost loop that it leaves.
    fn place(&mut self, cfg: &Cfg, dominators: &Dominators, loops: &Loops) -> Vec<Tail> {
        let mut tails = Vec::new();
        for &block in cfg.reverse_postorder() {
            let Some(parent) = dominators.parent(block) else { continue };
            let nest = std::iter::successors(loops.innermost(parent), |&header| loops.around(header));
            let left = nest.take_while(|&header| Some(header) != loops.around(block)).last();
            self[block].is_arm = !is_join(cfg, block);
            match (left, self[block].is_arm) {
                (None, true) => {}
                (None, false) => self[parent].follows.push(block),
                (Some(header), false) => self[header].exits.push(block),
                (Some(header), true) => {
                    let follows_test = parent == header || cfg.successors(parent).contains(&header);
                    tails.push(Tail { header, block, follows_test });
                }
            }
        }
        tails
    }

    /// Lanes leave a loop at different times, so what is long or needs them all has to wait until after it.
    fn move_tails(&mut self, mut tails: Vec<Tail>, cfg: &Cfg, loops: &Loops) {
        if tails.is_empty() {
            return;
        }
        let mut exit_counts = vec![0u32; cfg.block_count()];
        for &block in cfg.reverse_postorder() {
            let Some(header) = loops.innermost(block) else { continue };
            let leaves = |&&next: &&BlockId| next != header && loops.around(next) != Some(header);
            exit_counts[header.index()] += cfg.successors(block).iter().filter(leaves).count() as u32;
        }
        let urgency = |tail: &Tail| {
            let node = &self[tail.block];
            (node.returns, node.is_convergent, tail.follows_test, node.weight)
        };
        tails.sort_by_key(|tail| (tail.header, Reverse(urgency(tail))));
        for tails in tails.chunk_by(|first, second| first.header == second.header) {
            let header = tails[0].header;
            let is_only_exit = tails.len() == 1 && exit_counts[header.index()] <= 1 && self[header].exits.is_empty();
            for &Tail { block, follows_test, .. } in tails.iter().take(MOST_MOVED) {
                let heaviest = if follows_test { HEAVIEST_TAIL } else { HEAVIEST_BREAK };
                let node = &self[block];
                if is_only_exit || node.returns || node.is_convergent || node.weight > heaviest {
                    self[block].is_arm = false;
                    self[header].exits.push(block);
                }
            }
            self[header].exits.sort_by_key(|&block| cfg.rank(block));
        }
    }

    /// Lanes with different selectors need not meet in a case. So one for several selectors that needs them to, which
    /// may be the code after the switch, goes there.
    fn move_shared_cases(&mut self, switch: BlockId, cfg: &Cfg) {
        for &case in cfg.successors(switch) {
            let node = &self[case];
            if node.is_arm
                && node.is_convergent
                && node.dominator == Some(switch)
                && (cfg.successors(switch)[0] == case
                    || self[switch].follows.len() < MOST_MOVED && forward_sources(cfg, case).count() > 1)
            {
                self[case].is_arm = false;
                self[switch].follows.push(case);
            }
        }
        self[switch].follows.sort_by_key(|&block| cfg.rank(block));
    }

    /// Turns the joins after `switch` that just one case falls into back into cases. Since lanes need not meet in
    /// those, the last few stay joins if that matters.
    fn find_falls(&mut self, switch: BlockId, cfg: &Cfg, dominators: &Dominators) {
        let mut follows = std::mem::take(&mut self[switch].follows);
        let last = follows.last().copied();
        let latest = follows[follows.len().saturating_sub(MOST_MOVED)..].to_vec();
        follows.retain(|&mut block| {
            let others = || forward_sources(cfg, block).filter(|&from| from != switch);
            let mut ancestors = std::iter::successors(others().next(), |&block| dominators.parent(block));
            if Some(block) != last
                && !(self[block].is_convergent && latest.contains(&block))
                && cfg.predecessors(block).contains(&switch)
                && let Some(case) = ancestors.find(|&it| dominators.parent(it) == Some(switch))
                && self[case].is_arm
                && self[case].next_case.is_none()
                && others().all(|from| dominators.dominates(case, from))
            {
                self[case].next_case = Some(block);
                (self[block].is_arm, self[block].is_fallen_into) = (true, true);
            }
            !self[block].is_arm
        });
        self[switch].follows = follows;
    }

    /// A flag and a test can take a jump past any join. A break is cheaper, and keeps the code flat.
    fn find_break_targets(&mut self, body: &Body, cfg: &Cfg) {
        let mut contexts = vec![Context::default(); cfg.block_count()];
        // By block, how many loops and switches have jumped to it, and the latest.
        let mut guards = vec![(0, None); cfg.block_count()];
        for &block in cfg.reverse_postorder() {
            let mut context = contexts[block.index()];
            let mut put_before = |context: &mut Context, later: &[BlockId]| {
                for &later in later.iter().rev() {
                    contexts[later.index()] = *context;
                    context.next = Some(later);
                }
            };
            put_before(&mut context, &self[block].exits);
            if self[block].is_header {
                context = Context { next: None, breakable: Some((block, context.depth)), depth: context.depth + 1 };
            }
            put_before(&mut context, &self[block].follows);
            if ends_in(body, block, Op::Switch) {
                context.depth += 1;
                context.breakable = Some((block, context.depth));
            }
            context.depth += if cfg.successors(block).len() > 1 { 1 } else { 0 };
            for &target in cfg.successors(block).iter().filter(|&&target| !cfg.is_back_edge(block, target)) {
                let (home, guards) = (&mut contexts[target.index()], &mut guards[target.index()]);
                if self[target].is_arm && self[target].dominator == Some(block) {
                    *home = Context { next: self[target].next_case.or(context.next), ..context };
                } else {
                    self[target].is_break_target |= context.wants_break(target, *home, guards);
                }
            }
        }
    }
}

impl Context {
    /// Whether a jump from here to `target`, which stands at `home`, had better be a break.
    fn wants_break(self, target: BlockId, home: Context, (count, latest): &mut (u32, Option<BlockId>)) -> bool {
        let skips = self.next != Some(target);
        match self.breakable.filter(|_| self.breakable != home.breakable) {
            None => skips || self.depth > home.depth + DEEPEST_FALL,
            Some((breakable, depth)) => {
                *count += if skips && latest.replace(breakable) != Some(breakable) { 1 } else { 0 };
                *count > MOST_GUARDS || depth > home.depth + DEEPEST_FALL
            }
        }
    }
}
