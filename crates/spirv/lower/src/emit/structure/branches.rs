//! Two-way branches, and the ways out of a construct.

use hlslc_llvm::{BlockId, InstId, Op, TypeId, Value};

use super::arrivals::{Arrival, Arrivals, Edge, split_off};
use super::layout::{Construct, Layout, Task};

/// One way on from a branch.
pub(super) struct Arm {
    pub arrivals: Arrivals,
    /// The old block that goes in it, unless it only jumps.
    pub content: Option<BlockId>,
}

/// A conditional branch whose first arm has been placed.
pub(super) struct Fork {
    header: BlockId,
    branch: InstId,
    /// The operand that names the second arm.
    slot: usize,
    /// Whether the branch itself breaks or continues a loop, so that it needs no merge.
    leaves_loop: bool,
}

/// How lanes get nearer to where they are bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// To the merge of the innermost construct.
    Fall,
    BreakSwitch,
    BreakLoop,
    Continue,
    /// Some continue and the others break.
    Either,
}

impl Layout<'_> {
    /// Carries on with the terminator `branch` of the old `block`.
    pub fn terminate(&mut self, block: BlockId, branch: InstId) {
        match (self.body[branch].op, self.cfg.successors(block)) {
            (_, []) => {
                self.body.place(self.block, branch);
                self.arrivals.clear();
            }
            (Op::Switch, _) => self.switch(block, branch),
            (_, &[accept, reject]) if accept != reject => {
                self.body.place(self.block, branch);
                self.fork(branch, [self.arm(block, accept), self.arm(block, reject)]);
            }
            (_, &[target, ..]) => {
                let arm = self.arm(block, target);
                self.arrivals = arm.arrivals;
                self.tasks.extend(arm.content.map(Task::Enter));
            }
        }
    }

    fn arm(&self, source: BlockId, target: BlockId) -> Arm {
        let (arrivals, node) = (self.jump(source, target), &self.plan[target]);
        let is_content = node.is_arm && !node.is_fallen_into && !arrivals[0].is_back;
        Arm { arrivals, content: is_content.then_some(target) }
    }

    pub fn follow(&mut self, block: BlockId) {
        if self.arrivals.len() == 1 { self.tasks.push(Task::Enter(block)) } else { self.single_out(block, Some(block)) }
    }

    /// Branches on whether a lane is bound for `target`. Those that are run `content`.
    pub fn single_out(&mut self, target: BlockId, content: Option<BlockId>) {
        let mut others = std::mem::take(&mut self.arrivals);
        let position = others.iter().position(|it| it.target == target && !it.is_back);
        let (flag, arrivals) = split_off(&mut others, position.expect("all jumps to a block are placed before it"));
        let branch = self.append(Op::CondBr, TypeId::VOID, &[flag; 3]);
        self.fork(branch, [Arm { arrivals, content }, Arm { arrivals: others, content: None }]);
    }

    /// The lighter arm goes first: if it leaves, the other needs no nesting. What every surviving lane runs is never
    /// nested, since an interlock must not be.
    fn fork(&mut self, branch: InstId, [accept, reject]: [Arm; 2]) {
        let header = self.block;
        self.push_scope(Construct::Selection);
        let weight = |arm: &Arm| match arm.content {
            Some(block) if self.plan[block].returns => (3, 0),
            Some(block) => (2, self.plan[block].weight),
            None if self.route(&arm.arrivals) == Route::Fall => (1, 0),
            None => (0, 0),
        };
        let (first, second, slots) =
            if weight(&reject) < weight(&accept) { (reject, accept, [2, 1]) } else { (accept, reject, [1, 2]) };
        let leaves_loop = self.is_loop_jump(&first) && self.body.attachments_of(branch).is_empty();
        self.tasks.push(Task::SecondArm(Fork { header, branch, slot: slots[1], leaves_loop }, second));
        self.body.operands_mut(branch)[slots[0]] = self.start_arm(header, first).value();
    }

    fn is_loop_jump(&self, arm: &Arm) -> bool {
        arm.content.is_none() && matches!(self.route(&arm.arrivals), Route::BreakLoop | Route::Continue)
    }

    pub fn second_arm(&mut self, Fork { header, branch, slot, leaves_loop }: Fork, arm: Arm) {
        self.leave();
        let target = if let Some(scope) = self.scopes.pop_if(|scope| scope.edges.is_empty()) {
            if leaves_loop {
                self.merges[header.index()] = None;
            }
            if leaves_loop && self.is_loop_jump(&arm) {
                self.start_arm(header, arm)
            } else {
                self.open_arm(scope.merge, arm)
            }
        } else {
            self.tasks.push(Task::Close);
            self.start_arm(header, arm)
        };
        self.body.operands_mut(branch)[slot] = target.value();
    }

    /// Gives the block that `header` branches to for `arm`.
    fn start_arm(&mut self, header: BlockId, arm: Arm) -> BlockId {
        let route = if arm.content.is_none() { self.route(&arm.arrivals) } else { Route::Either };
        // A phi cannot tell two edges from one block apart.
        if route != Route::Either && self.destination(route).1.last().is_none_or(|edge| edge.from != header) {
            self.arrivals.clear();
            return self.send(route, Edge { from: header, arrivals: arm.arrivals });
        }
        let block = self.new_block();
        self.open_arm(block, arm)
    }

    fn open_arm(&mut self, block: BlockId, arm: Arm) -> BlockId {
        self.open(block, arm.arrivals);
        self.tasks.extend(arm.content.map(Task::Enter));
        block
    }

    /// Ends the current block, if it has not ended, with a jump out of the innermost construct.
    pub fn leave(&mut self) {
        let (from, mut arrivals) = (self.block, std::mem::take(&mut self.arrivals));
        if arrivals.is_empty() {
            return;
        }
        let route = self.route(&arrivals);
        let continuing = arrivals.iter().position(|it| self.route_of(it) == Route::Continue);
        if let Some(position) = continuing.filter(|_| route == Route::Either) {
            let (flag, continuing) = split_off(&mut arrivals, position);
            let next = self.send(Route::Continue, Edge { from, arrivals: continuing });
            let merge = self.send(Route::BreakLoop, Edge { from, arrivals });
            self.end(Op::CondBr, &[flag, next.value(), merge.value()]);
        } else {
            let target = self.send(route, Edge { from, arrivals });
            self.end(Op::Br, &[target.value()]);
        }
    }

    fn route_of(&self, arrival: &Arrival) -> Route {
        let is_left = |scope: usize| arrival.is_back || scope >= self.levels[arrival.target.index()];
        match self.loops.last() {
            Some(open) if arrival.is_back && open.header == arrival.target => Route::Continue,
            Some(open) if is_left(open.scope) => Route::BreakLoop,
            _ if self.breakable().is_some_and(is_left) => Route::BreakSwitch,
            _ => Route::Fall,
        }
    }

    pub fn route(&self, arrivals: &[Arrival]) -> Route {
        let is_in_switch = self.breakable() != self.loops.last().map(|open| open.scope);
        let routes = arrivals.iter().map(|arrival| self.route_of(arrival));
        let common = routes.reduce(|first, second| match (first, second) {
            _ if first == second => first,
            (Route::Fall, _) | (_, Route::Fall) => Route::Fall,
            _ if is_in_switch => Route::BreakSwitch,
            _ => Route::Either,
        });
        common.unwrap_or(Route::Fall)
    }

    fn breakable(&self) -> Option<usize> {
        self.scopes.last()?.breakable
    }

    /// Notes `edge`, and gives the block that it leads to.
    pub fn send(&mut self, route: Route, edge: Edge) -> BlockId {
        let (block, edges) = self.destination(route);
        edges.push(edge);
        block
    }

    fn destination(&mut self, route: Route) -> (BlockId, &mut Vec<Edge>) {
        let breakable = self.breakable();
        let scope = match (route, self.loops.last_mut()) {
            (Route::Continue, Some(open)) => return (open.next, &mut open.edges),
            (Route::BreakLoop, Some(open)) => Some(open.scope),
            (Route::BreakSwitch, _) => breakable,
            _ => self.scopes.len().checked_sub(1),
        };
        let scope = &mut self.scopes[scope.expect("a jump leaves some construct")];
        (scope.merge, &mut scope.edges)
    }
}

/// The block that an operand of a terminator names.
pub(super) fn target_of(operand: Value) -> BlockId {
    operand.as_block().expect("a terminator names blocks")
}
