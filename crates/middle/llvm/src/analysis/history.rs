//! Finds values and places from before optimisation again, by a body's [`Rewrites`](crate::Rewrites).
//!
//! Time is counted in *moments*: the moment of an instruction is its id, and that of anything else is the number of
//! instructions made before it.

use crate::{BlockId, Body, InstId, Point, Value};

/// It keeps a long chain of conditions linear.
const MOST_BYPASSES: usize = 32;

pub struct History<'a> {
    body: &'a Body,
    /// By instruction.
    replacements: Vec<Option<Value>>,
    homes: Vec<Option<Point>>,
    /// By instruction: when it was first built, or else the one that it replaces.
    moments: Vec<Option<u32>>,
    /// By block: the one that took its place, and whether that is the header of a loop that it led to.
    hosts: Vec<Option<(BlockId, bool)>>,
    /// By block: where the paths arrive that now go around it.
    bypasses: Vec<Option<BlockId>>,
    /// By block and index: the earliest moment from there to the terminator. Empty for a block that is gone.
    earliest: Vec<Vec<u32>>,
    phi_counts: Vec<usize>,
}

impl<'a> History<'a> {
    /// `end` is the first moment after the body was built. Later instructions come from passes.
    pub fn new(body: &'a Body, end: u32) -> Self {
        let (insts, blocks) = (body.insts.len(), body.blocks.len());
        let mut history = History {
            body,
            replacements: vec![None; insts],
            homes: vec![None; insts],
            moments: (0..insts as u32).map(|id| (id < end).then_some(id)).collect(),
            hosts: vec![None; blocks],
            bypasses: vec![None; blocks],
            earliest: vec![Vec::new(); blocks],
            phi_counts: vec![0; blocks],
        };
        if let Some(rewrites) = &body.rewrites {
            rewrites.values.iter().for_each(|&(old, new)| history.replace(old, new));
            rewrites.blocks.iter().for_each(|&(old, new)| history.hosts[old.index()] = Some((new, false)));
            rewrites.loop_entries.iter().for_each(|&(old, new)| history.hosts[old.index()] = Some((new, true)));
            rewrites.bypassed.iter().for_each(|&(old, new)| history.bypasses[old.index()] = Some(new));
        }
        body.order.iter().for_each(|&block| history.survey(block));
        history
    }

    fn replace(&mut self, old: InstId, new: Value) {
        self.replacements[old.index()] = Some(new);
        if let Some(new) = new.as_inst() {
            self.moments[new.index()] = self.moments[new.index()].or(self.moments[old.index()]);
        }
    }

    fn survey(&mut self, block: BlockId) {
        let mut earliest = vec![u32::MAX; self.body[block].len()];
        let mut so_far = u32::MAX;
        for (index, &inst) in self.body[block].iter().enumerate().rev() {
            self.homes[inst.index()] = Some(Point { block, index });
            if let Some(moment) = self.moment(inst).filter(|_| !self.body[inst].op.is_terminator()) {
                so_far = so_far.min(moment);
            }
            earliest[index] = so_far;
        }
        self.earliest[block.index()] = earliest;
        self.phi_counts[block.index()] = self.body.phis(block).count();
    }

    pub fn moment(&self, inst: InstId) -> Option<u32> {
        self.moments[inst.index()]
    }

    /// Where `inst` is, if it is still there.
    pub fn home(&self, inst: InstId) -> Option<Point> {
        self.homes[inst.index()]
    }

    /// What has taken the place of `value`, which may itself be gone.
    pub fn current(&mut self, value: Value) -> Value {
        let Some(inst) = value.as_inst() else { return value };
        let next =
            |value: &Value| self.replacements[value.as_inst().filter(|&inst| self.home(inst).is_none())?.index()];
        let last = std::iter::successors(Some(value), next).take(self.replacements.len()).last().unwrap_or(value);
        self.replacements[inst.index()] = Some(last).filter(|&last| last != value);
        last
    }

    /// The blocks that a path can now reach without the code of `block`, which it used to pass.
    pub fn reached_around(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let around = |&block: &BlockId| {
            let mut hosts = std::iter::successors(Some(block), |block| Some(self.hosts[block.index()]?.0));
            hosts.find_map(|host| self.bypasses[host.index()])
        };
        // A join that has been appended to the block before it leads back to that block's bypass.
        let first = self.body.rewrites.as_ref().filter(|it| !it.bypassed.is_empty()).and_then(|_| around(&block));
        std::iter::successors(first, move |join| around(join).filter(|next| next != join)).take(MOST_BYPASSES)
    }

    /// The point that `moment` of `block` has become, after all that came before it, and whether it is now inside a
    /// loop. `None` if control no longer passes there.
    pub fn point(&self, mut block: BlockId, moment: u32) -> Option<(Point, bool)> {
        let mut is_repeated = false;
        while let Some((host, is_loop)) = self.hosts[block.index()] {
            (block, is_repeated) = (host, is_repeated || is_loop);
        }
        let earliest = Some(&self.earliest[block.index()]).filter(|earliest| !earliest.is_empty())?;
        let index = earliest.partition_point(|&earliest| earliest < moment);
        Some((Point { block, index: index.max(self.phi_counts[block.index()]) }, is_repeated))
    }
}
