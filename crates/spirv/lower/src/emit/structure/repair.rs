//! Adds phis where a value no longer dominates its uses, since lanes that never use it now share its way.
//!
//! A lane that does use it gets there from the definition along forward edges, so no loop has to carry it round.

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, Flags, Inst, InstId, Module, Op, Value};
use rustc_hash::FxHashMap;

use super::{Kind, forward_sources};

struct Repair<'a> {
    module: &'a mut Module,
    body: &'a mut Body,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    kinds: &'a mut Vec<Kind>,
    /// By instruction.
    homes: Vec<BlockId>,
    /// By block: its position in the layout, its depth among the dominators, and one of them some way up.
    ladder: Vec<Rung>,
    /// What stands for an instruction in a block.
    stand_ins: FxHashMap<(InstId, BlockId), InstId>,
    pending: Vec<InstId>,
}

#[derive(Clone, Copy)]
struct Rung {
    position: u32,
    depth: u32,
    leap: BlockId,
}

pub(super) fn restore_dominance(
    module: &mut Module,
    body: &mut Body,
    cfg: &Cfg,
    dominators: &Dominators,
    kinds: &mut Vec<Kind>,
) {
    let entry = body.order[0];
    let mut homes = vec![entry; body.insts.len()];
    let mut ladder = vec![Rung { position: 0, depth: 0, leap: entry }; body.blocks.len()];
    for (position, &block) in (0..).zip(&body.order) {
        body[block].iter().for_each(|inst| homes[inst.index()] = block);
        // Leaps of these lengths reach any dominator in logarithmic time.
        if let Some(parent) = dominators.parent(block) {
            let above = ladder[parent.index()];
            let middle = ladder[above.leap.index()];
            let is_even = above.depth - middle.depth == middle.depth - ladder[middle.leap.index()].depth;
            ladder[block.index()] =
                Rung { position, depth: above.depth + 1, leap: if is_even { middle.leap } else { parent } };
        }
    }
    let pending = body.placed().rev().collect();
    let stand_ins = FxHashMap::default();
    let mut repair = Repair { module, body, cfg, dominators, kinds, homes, ladder, stand_ins, pending };
    let first_new = repair.body.insts.len();
    while let Some(inst) = repair.pending.pop() {
        repair.operands(inst);
    }
    let Repair { body, homes, .. } = repair;
    let phis = (first_new..body.insts.len()).map(|index| InstId(index as u32)).filter(|&inst| body[inst].op == Op::Phi);
    let mut phis: Vec<_> = phis.map(|phi| (hlslc_llvm::Point { block: homes[phi.index()], index: 0 }, phi)).collect();
    phis.sort_unstable();
    body.insert(&phis);
}

impl Repair<'_> {
    fn operands(&mut self, inst: InstId) {
        let is_phi = self.body[inst].op == Op::Phi;
        for position in 0..self.body.operands(inst).len() {
            let operands = self.body.operands(inst);
            let Some(used) = operands[position].as_inst() else { continue };
            let source = if is_phi { operands[position + 1].as_block() } else { None };
            let block = source.unwrap_or(self.homes[inst.index()]);
            if !self.dominators.dominates(self.homes[used.index()], block) {
                self.body.operands_mut(inst)[position] = self.stand_in(used, block);
            }
        }
    }

    /// The value of `inst` in a `block` that it does not dominate.
    fn stand_in(&mut self, inst: InstId, block: BlockId) -> Value {
        let (home, Inst { op, flags, ty, position, .. }) = (self.homes[inst.index()], self.body[inst]);
        let join = self.first_beyond(home, block);
        let is_after = self.ladder[join.index()].position > self.ladder[home.index()].position;
        if !is_after || forward_sources(self.cfg, join).nth(1).is_none() {
            return self.module.constants.undef(ty);
        }
        if let Some(known) = self.stand_ins.get(&(inst, join)) {
            return known.value();
        }
        let kind = self.kinds[inst.index()];
        let stand_in = if kind == Kind::Remade {
            let operands = self.body.operands(inst).to_vec();
            self.body.create(op, flags, ty, &operands, position)
        } else {
            let incoming = self.cfg.predecessors(join).iter().flat_map(|from| [inst.value(), from.value()]);
            self.body.create(Op::Phi, Flags::NONE, ty, &incoming.collect::<Vec<_>>(), position)
        };
        self.kinds.push(if kind == Kind::Remade { kind } else { Kind::Ordinary });
        self.homes.push(join);
        self.stand_ins.insert((inst, join), stand_in);
        self.pending.push(stand_in);
        stand_in.value()
    }

    /// The outermost dominator of `block` that does not dominate `home`, or else `block` itself.
    fn first_beyond(&self, home: BlockId, mut block: BlockId) -> BlockId {
        let is_beyond = |block: &BlockId| !self.dominators.dominates(*block, home);
        while let Some(parent) = self.dominators.parent(block).filter(is_beyond) {
            block = Some(self.ladder[block.index()].leap).filter(is_beyond).unwrap_or(parent);
        }
        block
    }
}
