//! What one walk learns about loops for the next.
//!
//! Some reasons to unroll a loop, or not to, show only once it has been walked: an offset turns out to depend on it, or
//! an iteration that may never run indexes past an end. The module is then lowered again, with advice for that loop.

use std::ops::Range;

use hlslc_hl::{Loop, LoopHint};
use hlslc_llvm::{InstId, Op, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Leaves, Target, Walk};

/// Each walk but the last adds advice, mostly for one more level of nesting.
const MOST_WALKS: u32 = 10;

/// How many instructions are searched for the loops that one value comes from.
const LONGEST_SEARCH: usize = 4096;

/// The address of a loop in the module; only ever looked up.
type LoopKey = *const Loop;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Advice {
    /// Do not unroll it, unless something needs that.
    Keep,
    /// Find out which variables it really changes, since one of them has to be a constant.
    Settle,
    /// Unroll it if it is known to end, and otherwise settle it.
    Unroll,
    /// Unroll it if it is short, since its iterations may use different resources.
    Separate,
}

#[derive(Default)]
pub struct Lessons {
    advice: FxHashSet<(LoopKey, Advice)>,
    has_news: bool,
    walks: u32,
}

impl Lessons {
    /// Whether this walk's result is to be thrown away.
    pub fn has_news(&self) -> bool {
        self.has_news
    }

    pub fn for_next_walk(self) -> Lessons {
        Lessons { has_news: false, walks: self.walks + 1, ..self }
    }

    pub(super) fn advise(&self, repetition: &Loop, advice: Advice) -> bool {
        self.advice.contains(&(std::ptr::from_ref(repetition), advice))
    }

    pub(super) fn learn(&mut self, key: LoopKey, advice: Advice) {
        self.has_news |= self.walks < MOST_WALKS && self.advice.insert((key, advice));
    }
}

#[derive(Clone)]
struct WalkedLoop {
    key: LoopKey,
    has_loop_hint: bool,
    /// The ids of its instructions. The range of one that is being walked has no end yet.
    insts: Range<u32>,
    /// The first id after its phis, unless it was unrolled.
    phis_end: Option<u32>,
}

impl WalkedLoop {
    const OPEN: u32 = u32::MAX;

    fn is_open(&self) -> bool {
        self.insts.end == Self::OPEN
    }
}

/// The loops of the function being built that have no `[unroll]`, in the order of their first instructions.
#[derive(Default)]
pub struct LoopLog {
    loops: Vec<WalkedLoop>,
    /// How many of the open ones are unrolled.
    unrolling: u32,
}

impl LoopLog {
    /// Gives what [`Self::close`] takes.
    pub(super) fn open(&mut self, repetition: &Loop, start: u32, phis_end: Option<u32>) -> usize {
        let has_loop_hint = repetition.hint == Some(LoopHint::Loop);
        self.loops.push(WalkedLoop { key: repetition, has_loop_hint, insts: start..WalkedLoop::OPEN, phis_end });
        self.unrolling += if phis_end.is_none() { 1 } else { 0 };
        self.loops.len() - 1
    }

    pub(super) fn close(&mut self, index: usize, end: u32) {
        self.loops[index].insts.end = end;
        self.unrolling -= if self.loops[index].phis_end.is_none() { 1 } else { 0 };
    }

    /// Whether the cursor is in a loop that is unrolled without being told to.
    pub fn is_unrolling(&self) -> bool {
        self.unrolling > 0
    }

    pub fn has_unrolled(&self) -> bool {
        self.loops.iter().any(|walked| walked.phis_end.is_none())
    }

    pub fn is_from_unrolling(&self, inst: InstId) -> bool {
        self.unrolled_around(inst).next().is_some()
    }

    /// Whether `inst` is in a loop that stays and has ended, whose lanes may have left with different values of it.
    pub fn is_from_ended_loop(&self, inst: InstId) -> bool {
        self.loops.iter().any(|walked| walked.phis_end.is_some() && !walked.is_open() && walked.insts.contains(&inst.0))
    }

    /// Innermost first.
    fn unrolled_around(&self, inst: InstId) -> impl Iterator<Item = &WalkedLoop> {
        self.loops.iter().rev().filter(move |walked| walked.phis_end.is_none() && walked.insts.contains(&inst.0))
    }

    fn owner_of_phi(&self, phi: InstId) -> Option<&WalkedLoop> {
        let earlier = &self.loops[..self.loops.partition_point(|walked| walked.insts.start <= phi.0)];
        earlier.last().filter(|walked| walked.phis_end.is_some_and(|end| phi.0 < end))
    }
}

/// Where a value comes from.
#[derive(Default)]
struct Origins {
    /// The loops that carry it.
    loops: SmallVec<[WalkedLoop; 2]>,
    /// Whether a branch or memory has a part in it, behind which more loops may hide.
    is_indirect: bool,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    /// Gives `offsets` as immediates where the branches on the way decide them, and asks for whatever unrolling makes
    /// the others so. Where they need not be, `[loop]` wins.
    pub fn immediate_offsets(&mut self, offsets: &[Value]) -> Leaves {
        let offsets: Leaves = offsets.iter().map(|&offset| self.builder.settled(offset)).collect();
        if offsets.iter().all(|offset| offset.is_constant()) || self.flow.is_rehearsing {
            return offsets;
        }
        let Origins { loops, is_indirect } = self.origins(&offsets);
        let is_optional = !self.conventions.needs_immediate_offsets;
        let may_unroll = |walked: &&WalkedLoop| !(is_optional && walked.has_loop_hint);
        let (lessons, log) = (&mut self.flow.lessons, &self.flow.log);
        loops.iter().filter(may_unroll).for_each(|walked| lessons.learn(walked.key, Advice::Unroll));
        let around =
            log.loops.iter().rev().filter(|walked| is_indirect && walked.is_open() && walked.phis_end.is_some());
        for walked in around.filter(may_unroll) {
            if !lessons.has_news {
                lessons.learn(walked.key, Advice::Unroll);
            }
        }
        offsets
    }

    /// Asks for what may decide `tests`, by which an `[unroll]` loop ends, and tells whether another walk will follow.
    pub(super) fn want_decided(&mut self, tests: &[Value]) -> bool {
        for walked in self.origins(tests).loops {
            let may_unroll = !walked.is_open() && !walked.has_loop_hint;
            self.flow.lessons.learn(walked.key, if may_unroll { Advice::Unroll } else { Advice::Settle });
        }
        self.flow.lessons.has_news
    }

    /// Asks to keep the innermost loop whose unrolling made `inst`, and tells whether another walk will follow.
    pub fn want_loop_kept(&mut self, inst: InstId) -> bool {
        let (lessons, log) = (&mut self.flow.lessons, &self.flow.log);
        let is_insisted_on = |walked: &&WalkedLoop| lessons.advice.contains(&(walked.key, Advice::Unroll));
        if let Some(walked) = log.unrolled_around(inst).find(|walked| !is_insisted_on(walked)) {
            lessons.learn(walked.key, Advice::Keep);
        }
        lessons.has_news
    }

    /// Asks to unroll the innermost loops that choose among resources, of those not yet asked for.
    pub fn want_resources_told_apart(&mut self) {
        let (lessons, builder, mut inner) = (&mut self.flow.lessons, &self.builder, u32::MAX);
        let is_choice = |id| {
            let inst = &builder.body[InstId(id)];
            inst.ty == builder.handle_type && matches!(inst.op, Op::Phi | Op::Select)
        };
        for walked in self.flow.log.loops.iter().rev().filter(|it| it.phis_end.is_some() && !it.has_loop_hint) {
            let is_new = !walked.insts.contains(&inner) && !lessons.advice.contains(&(walked.key, Advice::Separate));
            if is_new && walked.insts.clone().any(is_choice) {
                lessons.learn(walked.key, Advice::Separate);
                inner = walked.insts.start;
            }
        }
    }

    fn origins(&self, values: &[Value]) -> Origins {
        let (mut origins, body) = (Origins::default(), &self.builder.body);
        let (mut pending, mut seen) = (values.to_vec(), FxHashSet::default());
        while let Some(value) = pending.pop().filter(|_| seen.len() < LONGEST_SEARCH) {
            let Some(inst) = value.as_inst().filter(|&inst| seen.insert(inst)) else { continue };
            match (body[inst].op, self.flow.log.owner_of_phi(inst)) {
                (Op::Phi, Some(walked)) => origins.loops.push(walked.clone()),
                (Op::Phi | Op::Alloca { .. }, _) => origins.is_indirect = true,
                _ => {}
            }
            pending.extend_from_slice(body.operands(inst));
        }
        origins
    }
}
