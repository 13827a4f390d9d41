//! Finds, in optimised code, the places and values that were recorded before optimisation.

use std::hash::Hash;

use hlslc_llvm::{self as llvm, BlockId, Body, CastOp, Cfg, Dominators, History, InstId, Op, Point, TypeId, Value};
use rustc_hash::FxHashMap;

pub struct Places<'a, 'h> {
    body: &'a Body,
    history: &'a mut History<'h>,
    cfg: Cfg,
    dominators: Dominators,
}

impl<'a, 'h> Places<'a, 'h> {
    pub fn new(body: &'a Body, history: &'a mut History<'h>) -> Self {
        let cfg = Cfg::new(body);
        Places { body, history, dominators: Dominators::new(&cfg), cfg }
    }

    /// As [`History::point`], if control can get there.
    pub fn point(&self, block: BlockId, moment: u32) -> Option<(Point, bool)> {
        self.history.point(block, moment).filter(|(point, _)| self.cfg.is_reachable(point.block))
    }

    /// The start of each block that is [reached around](History::reached_around) `block`.
    pub fn points_around(&self, block: BlockId, moment: u32) -> impl Iterator<Item = Point> {
        self.history.reached_around(block).filter_map(move |join| Some(self.point(join, moment)?.0))
    }

    /// What `value` has become, if that exists at `point`, which may have to move down its block.
    pub fn value(&mut self, module: &llvm::Module, value: Value, point: &mut Point) -> Option<Value> {
        let value = self.history.current(value);
        let value = self.widened(module, value, *point).unwrap_or(value);
        let Some(inst) = value.as_inst() else {
            return (!module.constants.is_undef(value) && !module.is_removed(value)).then_some(value);
        };
        let home = self.history.home(inst).filter(|home| self.cfg.is_reachable(home.block))?;
        if home.block == point.block {
            point.index = point.index.max(home.index + 1);
        }
        self.dominators.dominates(home.block, point.block).then_some(value)
    }

    /// Debuggers expect a `bool` to be an `i32`, and `-Od` makes one right after each assignment.
    fn widened(&self, module: &llvm::Module, value: Value, point: Point) -> Option<Value> {
        let body = self.body;
        let is_widening = |inst: &&InstId| (body[**inst].op, body[**inst].ty) == (Op::Cast(CastOp::ZExt), TypeId::I32);
        let following = body[point.block].get(point.index..).filter(|_| module.type_of(body, value) == TypeId::I1)?;
        following.iter().take_while(is_widening).find(|&&inst| body.operands(inst) == [value]).map(|inst| inst.value())
    }
}

/// Sorts notes by their points. One that had to wait for its value holds back the later ones with the same key.
pub fn put_in_order<N: Copy, K: Hash + Eq>(
    notes: &mut [N],
    point: impl Fn(&mut N) -> &mut Point,
    key: impl Fn(&N) -> Option<K>,
) {
    let mut latest = FxHashMap::default();
    for note in notes.iter_mut() {
        if let Some(key) = key(note) {
            let point = point(note);
            let index = latest.entry((key, point.block)).or_insert(0);
            point.index = point.index.max(*index);
            *index = point.index;
        }
    }
    notes.sort_by_key(|&note| *point(&mut { note }));
}
