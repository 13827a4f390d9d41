//! Joins blocks in a row, skips empty ones, and turns small branches into selects.

use hlslc_llvm::{BinaryOp, BlockId, Body, Cfg, Flags, InstId, Op, Value};
use smallvec::SmallVec;

use super::Aliases;
use crate::Builder;

/// How many instructions of both arms together may run needlessly in place of a branch.
const SPECULATION_LIMIT: usize = 4;

/// The same under `[flatten]`. Beyond it the hint is left to the driver.
const FLATTEN_LIMIT: usize = 32;

struct Simplifier<'a> {
    builder: &'a mut Builder,
    /// How many edges lead to each block.
    entries: Vec<u32>,
    aliases: Aliases,
}

/// One way out of a conditional branch.
#[derive(Clone, Copy)]
struct Arm {
    /// The block in between, unless the branch leads straight to `target`.
    block: Option<BlockId>,
    target: BlockId,
}

/// An edge from `source` to `target` that led through `empty`.
struct Shortcut {
    source: BlockId,
    empty: BlockId,
    target: BlockId,
}

/// Tells whether there are new selects or replaced values for the builder to look at. Selects are made only if the
/// function `is_revisited`.
pub(super) fn simplify(builder: &mut Builder, cfg: &Cfg, is_optimizing: bool, is_revisited: bool) -> bool {
    if builder.body.order.len() == 1 {
        return false;
    }
    let entries = (0..cfg.block_count() as u32).map(|block| cfg.predecessors(BlockId(block)).len() as u32).collect();
    let mut simplifier = Simplifier { builder, entries, aliases: Aliases::default() };
    let mut has_selects = false;
    // Inner branches first, so that an outer one sees plain arms.
    for &block in cfg.reverse_postorder().iter().rev() {
        has_selects |= is_optimizing && is_revisited && simplifier.flatten(block);
    }
    for &block in cfg.reverse_postorder() {
        while simplifier.absorb_successor(block) {}
    }
    if is_optimizing {
        let mut shortcuts = Vec::new();
        cfg.reverse_postorder().iter().for_each(|&block| simplifier.skip_empty_successors(block, &mut shortcuts));
        shortcuts.sort_unstable_by_key(|shortcut| (shortcut.target.0, shortcut.empty.0));
        for shortcuts in shortcuts.chunk_by(|a, b| a.target == b.target) {
            enter_by_shortcuts(&mut simplifier.builder.body, cfg, shortcuts);
        }
    }
    let Simplifier { builder, mut aliases, .. } = simplifier;
    let body = &mut builder.body;
    body.order.retain(|block| !body.blocks[block.index()].is_empty());
    aliases.commit(body);
    has_selects || !aliases.is_empty()
}

pub(super) fn make_jump(body: &mut Body, branch: InstId, target: Value) {
    body[branch].op = Op::Br;
    body.set_operands(branch, &[target]);
    body.attachments.remove(&branch);
}

impl Simplifier<'_> {
    /// Where `block` jumps, unless the jump carries a hint.
    fn jump_target(&self, block: BlockId) -> Option<BlockId> {
        let body = &self.builder.body;
        let jump =
            body.terminator(block).filter(|&jump| body[jump].op == Op::Br && body.attachments_of(jump).is_empty())?;
        body.operands(jump)[0].as_block().filter(|&target| target != block)
    }

    fn absorb_successor(&mut self, block: BlockId) -> bool {
        let Some(next) = self.jump_target(block).filter(|next| self.entries[next.index()] == 1) else { return false };
        let body = &mut self.builder.body;
        for successor in body.successors(next).collect::<SmallVec<[BlockId; 2]>>() {
            body.rename_incoming(successor, next, block);
        }
        if let Some(rewrites) = &mut body.rewrites {
            rewrites.blocks.push((next, block));
        }
        body[block].pop();
        for inst in std::mem::take(&mut body[next]) {
            match body[inst].op {
                Op::Phi => self.aliases.set(inst, body.operands(inst)[0]),
                _ => body.place(block, inst),
            }
        }
        true
    }

    fn skip_empty_successors(&mut self, block: BlockId, shortcuts: &mut Vec<Shortcut>) {
        let body = &self.builder.body;
        let Some(branch) = body.terminator(block).filter(|&branch| body[branch].op == Op::CondBr) else { return };
        for position in [1, 2] {
            let operands = self.builder.body.operands(branch);
            let Some(Arm { block: Some(empty), target }) = operands[position].as_block().map(|next| self.arm(next))
            else {
                continue;
            };
            if self.builder.body[empty].len() == 1 && !operands.contains(&target.value()) {
                let body = &mut self.builder.body;
                body.operands_mut(branch)[position] = target.value();
                body[empty].clear();
                shortcuts.push(Shortcut { source: block, empty, target });
            }
        }
    }

    fn arm(&self, next: BlockId) -> Arm {
        match self.jump_target(next).filter(|_| self.entries[next.index()] == 1) {
            Some(target) => Arm { block: Some(next), target },
            None => Arm { block: None, target: next },
        }
    }

    /// As [`Self::arm`], after joining the few blocks that flattening inner branches leaves in a row.
    fn joined_arm(&mut self, next: BlockId) -> Arm {
        let is_small = |body: &Body, block: BlockId| body[block].len() <= FLATTEN_LIMIT;
        while self.entries[next.index()] == 1
            && self.jump_target(next).is_some_and(|after| is_small(&self.builder.body, after))
            && self.absorb_successor(next)
        {}
        self.arm(next)
    }

    /// Runs both arms of the branch that ends `block`, if they are cheap, and selects between their results.
    fn flatten(&mut self, block: BlockId) -> bool {
        let body = &self.builder.body;
        let Some(branch) = body.terminator(block) else { return false };
        let limit = match self.builder.dialect.flattens(&self.builder.module, body, branch) {
            None => SPECULATION_LIMIT,
            Some(true) => FLATTEN_LIMIT,
            Some(false) => return false,
        };
        let (Op::CondBr, &[condition, accept, reject]) = (body[branch].op, body.operands(branch)) else { return false };
        let Some((accept, reject)) = accept.as_block().zip(reject.as_block()) else { return false };
        let arms = [self.joined_arm(accept), self.joined_arm(reject)];
        let target = arms[0].target;
        if target != arms[1].target || target == block || !self.is_worth_flattening(arms, limit) {
            return false;
        }
        let body = &mut self.builder.body;
        body[block].pop();
        for arm in arms.iter().filter_map(|arm| arm.block) {
            let mut insts = std::mem::take(&mut body[arm]);
            insts.pop();
            body[block].append(&mut insts);
        }
        let sources = arms.map(|arm| arm.block.unwrap_or(block));
        for index in 0..body.phis(target).count() {
            select_incoming(body, body[target][index], block, (condition, sources), body[branch].position);
        }
        make_jump(body, branch, target.value());
        body.place(block, branch);
        self.entries[target.index()] -= 1;
        true
    }

    fn is_worth_flattening(&self, arms: [Arm; 2], limit: usize) -> bool {
        let body = &self.builder.body;
        let mut insts = arms.iter().filter_map(|arm| arm.block).flat_map(|arm| &body[arm][..body[arm].len() - 1]);
        let mut cost = 0;
        insts.all(|&inst| {
            cost += 1;
            cost <= limit && self.can_speculate(inst)
        })
    }

    fn can_speculate(&self, inst: InstId) -> bool {
        match self.builder.body[inst].op {
            Op::Binary(BinaryOp::UDiv | BinaryOp::SDiv | BinaryOp::URem | BinaryOp::SRem) => false,
            Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::ExtractValue(_) => true,
            Op::Call => self.builder.calls_arithmetic(self.builder.body.operands(inst)),
            _ => false,
        }
    }
}

/// Updates the one target of `shortcuts`, which are sorted by `empty`. An unrolled loop gives its exit thousands.
fn enter_by_shortcuts(body: &mut Body, cfg: &Cfg, shortcuts: &[Shortcut]) {
    let target = shortcuts[0].target;
    let find = |from: BlockId| shortcuts.binary_search_by_key(&from.0, |shortcut| shortcut.empty.0).ok();
    for index in 0..body.phis(target).count() {
        for operand in body.operands_mut(body[target][index]) {
            if let Some(found) = operand.as_block().and_then(find) {
                *operand = shortcuts[found].source.value();
            }
        }
    }
    if let Some(rewrites) = body.rewrites.as_mut().filter(|_| cfg.is_loop_header(target)) {
        let entries = shortcuts.iter().map(|shortcut| shortcut.empty).filter(|&empty| !cfg.is_back_edge(empty, target));
        rewrites.loop_entries.extend(entries.map(|empty| (empty, target)));
    }
}

/// Replaces the values that `phi` gets from the two `sources` by a select at the end of `block`.
fn select_incoming(
    body: &mut Body,
    phi: InstId,
    block: BlockId,
    (condition, sources): (Value, [BlockId; 2]),
    position: u32,
) {
    let mut chosen = [condition; 3];
    let mut operands = SmallVec::<[Value; 8]>::new();
    for (value, from) in body.incoming(phi) {
        match sources.iter().position(|&source| source == from) {
            Some(arm) => chosen[arm + 1] = value,
            None => operands.extend([value, from.value()]),
        }
    }
    let select = body.create(Op::Select, Flags::NONE, body[phi].ty, &chosen, position);
    body.place(block, select);
    operands.extend([select.value(), block.value()]);
    body.set_operands(phi, &operands);
}
