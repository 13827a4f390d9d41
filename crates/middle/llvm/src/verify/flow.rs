//! The rules of blocks, phis, switches and dominance.

use crate::{BlockId, Body, Cfg, Dominators, InstId, Op, Value, ValueKind};

/// What is wrong, and the instruction at fault if there is one.
type Fault = (Option<InstId>, &'static str);

struct Flow<'a> {
    body: &'a Body,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    /// The block of each placed instruction, and its position there.
    places: Vec<Option<(BlockId, u32)>>,
    is_block_placed: Vec<bool>,
    /// The edges of the phi being checked, for sorting.
    edges: Vec<(BlockId, Value)>,
}

pub(super) fn check(body: &Body, cfg: &Cfg, dominators: &Dominators) -> Result<(), Fault> {
    let (places, is_block_placed) = (vec![None; body.insts.len()], vec![false; body.blocks.len()]);
    let mut flow = Flow { body, cfg, dominators, places, is_block_placed, edges: Vec::new() };
    body.order.iter().try_for_each(|&block| flow.place(block))?;
    if body.order.first().is_some_and(|&entry| !cfg.predecessors(entry).is_empty()) {
        return Err((None, "the entry block is the target of a branch"));
    }
    for &block in &body.order {
        let mut predecessors = Vec::new();
        if body.phis(block).next().is_some() {
            predecessors.extend_from_slice(cfg.predecessors(block));
            predecessors.sort_unstable();
        }
        for (position, &inst) in (0..).zip(&body[block]) {
            let outcome = match body[inst].op {
                Op::Phi => flow.check_phi(inst, &predecessors),
                Op::Switch => flow.check_cases(inst).and(flow.check_uses(inst, (block, position))),
                _ => flow.check_uses(inst, (block, position)),
            };
            outcome.map_err(|fault| (Some(inst), fault))?;
        }
    }
    Ok(())
}

impl Flow<'_> {
    fn place(&mut self, block: BlockId) -> Result<(), Fault> {
        if std::mem::replace(&mut self.is_block_placed[block.index()], true) {
            return Err((None, "a block is placed twice"));
        }
        let insts = &self.body[block];
        let terminator = self.body.terminator(block).ok_or((insts.last().copied(), "a block has no terminator"))?;
        let phi_count = self.body.phis(block).count() as u32;
        for (position, &inst) in (0..).zip(insts) {
            let fault = match self.body[inst].op {
                _ if self.places[inst.index()].replace((block, position)).is_some() => "an instruction is placed twice",
                Op::Phi if position >= phi_count => "a phi follows another kind of instruction",
                op if op.is_terminator() && inst != terminator => "a terminator is in the middle of a block",
                _ => continue,
            };
            return Err((Some(inst), fault));
        }
        Ok(())
    }

    fn check_uses(&self, inst: InstId, place: (BlockId, u32)) -> Result<(), &'static str> {
        self.body.operands(inst).iter().try_for_each(|&operand| self.check_use(operand, place))
    }

    fn check_use(&self, value: Value, (block, position): (BlockId, u32)) -> Result<(), &'static str> {
        match value.kind() {
            ValueKind::Block(target) if !self.is_block_placed[target.index()] => Err("a target is not placed"),
            ValueKind::Inst(inst) => {
                let (home, home_position) = self.places[inst.index()].ok_or("an operand is not placed")?;
                let dominates =
                    if home == block { home_position < position } else { self.dominators.dominates(home, block) };
                if dominates || !self.cfg.is_reachable(block) {
                    Ok(())
                } else {
                    Err("an operand does not dominate its use")
                }
            }
            _ => Ok(()),
        }
    }

    fn check_phi(&mut self, phi: InstId, sorted_predecessors: &[BlockId]) -> Result<(), &'static str> {
        self.edges.clear();
        self.edges.extend(self.body.incoming(phi).map(|(value, block)| (block, value)));
        self.edges.sort_unstable();
        if self.edges.is_empty() || !self.edges.iter().map(|edge| &edge.0).eq(sorted_predecessors) {
            return Err("a phi does not have one value for each edge into its block");
        }
        if self.edges.windows(2).any(|pair| pair[0].0 == pair[1].0 && pair[0].1 != pair[1].1) {
            return Err("a phi has two values for one block");
        }
        self.edges.iter().try_for_each(|&(block, value)| self.check_use(value, (block, u32::MAX)))
    }

    fn check_cases(&self, switch: InstId) -> Result<(), &'static str> {
        let mut cases: Vec<Value> = self.body.operands(switch).iter().skip(2).step_by(2).copied().collect();
        cases.sort_unstable();
        if cases.windows(2).any(|pair| pair[0] == pair[1]) { Err("a switch has a case twice") } else { Ok(()) }
    }
}
