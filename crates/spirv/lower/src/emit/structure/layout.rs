//! Moves the code into new blocks, construct by construct. A list of tasks stands in for recursion.

use hlslc_llvm::{BlockId, Body, Cfg, Flags, InstId, Module, Op, TypeId, Value};
use rustc_hash::FxHashMap;

use super::Merge;
use super::arrivals::{Arrivals, Edge};
use super::branches::{Arm, Fork};
use super::plan::Plan;

pub(super) enum Task {
    /// Places an old block, for which all lanes are bound.
    Enter(BlockId),
    /// Places an old block for the lanes that are bound for it.
    Follow(BlockId),
    SecondArm(Fork, Arm),
    /// Starts a case in a new block.
    Case(BlockId, Arm),
    FallInto(BlockId),
    Leave,
    /// Ends the innermost construct.
    Close,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Construct {
    Selection,
    Switch,
    Loop,
}

pub(super) struct Scope {
    construct: Construct,
    pub merge: BlockId,
    pub edges: Vec<Edge>,
    /// The position of the innermost loop or switch, counting this one.
    pub breakable: Option<usize>,
}

pub(super) struct OpenLoop {
    /// The old one.
    pub header: BlockId,
    new_header: BlockId,
    entry: Edge,
    /// The position of its scope.
    pub scope: usize,
    /// The continue target, and the edges to it.
    pub next: BlockId,
    pub edges: Vec<Edge>,
}

pub(super) struct Layout<'a> {
    pub module: &'a mut Module,
    pub body: &'a mut Body,
    pub cfg: &'a Cfg,
    pub plan: &'a Plan,
    pub tasks: Vec<Task>,
    pub scopes: Vec<Scope>,
    pub loops: Vec<OpenLoop>,
    /// The new block being filled.
    pub block: BlockId,
    /// Where its lanes are bound. There are none once it has ended.
    pub arrivals: Arrivals,
    /// By old block, how many scopes are open where it goes.
    pub levels: Vec<usize>,
    /// By case that another falls into, its new block and the edge from the switch.
    pub fallen_into: FxHashMap<BlockId, (BlockId, Edge)>,
    pub merges: Vec<Option<Merge>>,
    /// By old phi, the value that stands for it.
    aliases: Vec<Option<Value>>,
    position: u32,
    depth: usize,
    /// Whether some merge is reached by lanes that lack a value which others use after it.
    pub breaks_dominance: bool,
}

fn current(aliases: &[Option<Value>], value: Value) -> Value {
    value.as_inst().and_then(|inst| *aliases.get(inst.index())?).unwrap_or(value)
}

impl Layout<'_> {
    /// Gives the merges, the depth, and whether values may no longer dominate their uses.
    pub fn run(module: &mut Module, body: &mut Body, cfg: &Cfg, plan: &Plan) -> (Vec<Option<Merge>>, usize, bool) {
        let (entry, old_count) = (body.order[0], body.blocks.len());
        body.order.clear();
        let mut layout = Layout {
            aliases: vec![None; body.insts.len()],
            module,
            body,
            cfg,
            plan,
            tasks: vec![Task::Enter(entry)],
            scopes: Vec::new(),
            loops: Vec::new(),
            block: entry,
            arrivals: Arrivals::new(),
            levels: vec![0; old_count],
            fallen_into: FxHashMap::default(),
            merges: vec![None; old_count],
            position: 0,
            depth: 0,
            breaks_dominance: false,
        };
        layout.sort_incoming();
        let (first, start) = (layout.new_block(), layout.jump(entry, entry));
        layout.open(first, start);
        while let Some(task) = layout.tasks.pop() {
            match task {
                Task::Enter(block) => layout.enter(block),
                Task::Follow(block) => layout.follow(block),
                Task::SecondArm(fork, arm) => layout.second_arm(fork, arm),
                Task::Case(block, arm) => layout.case(block, arm),
                Task::FallInto(block) => layout.fall_into(block),
                Task::Leave => layout.leave(),
                Task::Close => layout.close(),
            }
        }
        layout.fill_headers();
        (layout.merges, layout.depth, layout.breaks_dominance)
    }

    /// Moves the first block of each loop into its header, where it can be. SPIRV-Cross loses the values that a test in
    /// the next block gives to the phis of the merge.
    fn fill_headers(&mut self) {
        let body = &mut *self.body;
        for position in 1..body.order.len() {
            let (header, inside) = (body.order[position - 1], body.order[position]);
            let is_first = matches!(self.merges[header.index()], Some(Merge::Loop { .. }));
            if is_first && self.merges[inside.index()].is_none() && body.successors(inside).next().is_some() {
                for successor in body.successors(inside).collect::<Vec<_>>() {
                    body.rename_incoming(successor, inside, header);
                }
                let mut code = std::mem::take(&mut body[inside]);
                body[header].pop();
                body[header].append(&mut code);
            }
        }
        body.order.retain(|block| !body.blocks[block.index()].is_empty());
    }

    pub fn new_block(&mut self) -> BlockId {
        self.merges.push(None);
        self.body.create_block()
    }

    pub fn open(&mut self, block: BlockId, arrivals: Arrivals) {
        self.body.order.push(block);
        (self.block, self.arrivals) = (block, arrivals);
    }

    pub fn append(&mut self, op: Op, ty: TypeId, operands: &[Value]) -> InstId {
        let inst = self.body.create(op, Flags::NONE, ty, operands, self.position);
        self.body.place(self.block, inst);
        inst
    }

    /// Ends the block with a new terminator, and gives what leaves it.
    pub fn end(&mut self, op: Op, operands: &[Value]) -> Edge {
        self.append(op, TypeId::VOID, operands);
        Edge { from: self.block, arrivals: std::mem::take(&mut self.arrivals) }
    }

    pub fn current(&self, value: Value) -> Value {
        current(&self.aliases, value)
    }

    /// Gives the merge block of a construct that the current block starts.
    pub fn push_scope(&mut self, construct: Construct) -> BlockId {
        let merge = self.new_block();
        let outer = self.scopes.last().and_then(|scope| scope.breakable);
        let breakable = if construct == Construct::Selection { outer } else { Some(self.scopes.len()) };
        self.scopes.push(Scope { construct, merge, edges: Vec::new(), breakable });
        self.merges[self.block.index()] = Some(Merge::Selection(merge));
        self.depth = self.depth.max(self.scopes.len());
        merge
    }

    fn enter(&mut self, block: BlockId) {
        let node = &self.plan[block];
        let Some(branch) = self.body.terminator(block) else { return };
        let phi_count = self.body.phis(block).count();
        if node.is_header {
            self.schedule(&node.exits, true);
            self.open_loop(block, phi_count);
        } else {
            for (phi, &value) in self.body.phis(block).zip(&self.arrivals[0].values) {
                self.aliases[phi.index()] = Some(value);
            }
        }
        let code = self.body[block].split_off(phi_count);
        for &inst in &code {
            self.body.operands_mut(inst).iter_mut().for_each(|operand| *operand = current(&self.aliases, *operand));
        }
        self.body[self.block].extend_from_slice(&code[..code.len() - 1]);
        self.body[block].push(branch);
        self.position = self.body[branch].position;
        self.schedule(&node.follows, self.body[branch].op == Op::Switch);
        self.terminate(block, branch);
    }

    /// Arranges for `blocks` to follow the next construct, which may be one that can be broken out of.
    fn schedule(&mut self, blocks: &[BlockId], is_breakable: bool) {
        for (position, &block) in blocks.iter().enumerate().rev() {
            self.tasks.push(Task::Follow(block));
            self.await_block(block, is_breakable && position == 0);
        }
    }

    /// Notes that `block` goes after what comes next. For a target of breaks, that is a switch with only a default.
    pub fn await_block(&mut self, block: BlockId, has_construct: bool) {
        self.levels[block.index()] = self.scopes.len();
        if self.plan[block].is_break_target && !has_construct {
            self.push_scope(Construct::Switch);
            self.tasks.push(Task::Close);
            let inside = self.new_block();
            let edge = self.end(Op::Switch, &[Value::I32_ZERO, inside.value()]);
            self.open(inside, edge.arrivals);
        }
    }

    fn open_loop(&mut self, header: BlockId, phi_count: usize) {
        let [new_header, inside, next] = [(); 3].map(|()| self.new_block());
        let entry = self.end(Op::Br, &[new_header.value()]);
        self.open(new_header, Arrivals::new());
        for position in 0..phi_count {
            self.body.place(new_header, self.body[header][position]);
        }
        let merge = self.push_scope(Construct::Loop);
        let back_edges = self.cfg.latches(header).filter_map(|latch| self.body.terminator(latch));
        let back_edge = back_edges.max_by_key(|&branch| self.body.attachments_of(branch).len());
        self.merges[new_header.index()] = back_edge.map(|back_edge| Merge::Loop { merge, next, back_edge });
        self.loops.push(OpenLoop { header, new_header, entry, scope: self.scopes.len() - 1, next, edges: Vec::new() });
        self.tasks.push(Task::Close);
        self.end(Op::Br, &[inside.value()]);
        self.open(inside, Arrivals::new());
    }

    fn close(&mut self) {
        self.leave();
        let Some(Scope { construct, merge, edges, .. }) = self.scopes.pop() else { return };
        if construct == Construct::Loop
            && let Some(OpenLoop { header, new_header, entry, next, edges, .. }) = self.loops.pop()
        {
            self.gather(next, edges);
            let back = self.end(Op::Br, &[new_header.value()]);
            for (position, (&first, &later)) in
                entry.arrivals[0].values.iter().zip(&back.arrivals[0].values).enumerate()
            {
                self.body.set_operands(self.body[header][position], &[first, entry.from.value(), later, next.value()]);
            }
        }
        self.gather(merge, edges);
    }
}
