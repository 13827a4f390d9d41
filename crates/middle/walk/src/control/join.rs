//! Joins: where paths meet and variables get their phis, at a cost in the number of slots that changed.

use hlslc_llvm::{BlockId, Op, TypeId, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::variables::{Changes, IN_MEMORY, Mark};
use crate::{Target, Walk};

/// How many paths meet at once on the way to a join that [is sparse](Join::is_sparse).
const GROUPED_EDGES: usize = 16;

/// A position in the stack of open joins, so an outer join is less than an inner one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct JoinId(usize);

pub struct Join {
    mark: Mark,
    /// The source offset of the construct. The jumps get it, as the last statement walked is not on every path.
    position: u32,
    edges: SmallVec<[Edge; 2]>,
}

impl Join {
    /// Whether so many paths each change slots of their own that the phis would be quadratic.
    fn is_sparse(&self) -> bool {
        if self.edges.len() <= 16 * GROUPED_EDGES {
            return false;
        }
        let changes = || self.edges.iter().flat_map(|edge| &edge.changes.slots);
        let slots: FxHashSet<_> = changes().map(|change| change.0).collect();
        slots.len() * self.edges.len() > changes().count() * 4 * GROUPED_EDGES
    }
}

/// A path that has arrived.
struct Edge {
    /// It has no terminator yet: the only path to a join just goes on in it.
    block: BlockId,
    /// What the path changed since the join was opened.
    changes: Changes,
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn open_join(&mut self) -> JoinId {
        let mark = self.variables.slots.mark();
        self.push_join(mark)
    }

    /// Opens a join as if at the moment when `outer`, the innermost one, was opened.
    pub(super) fn open_join_with(&mut self, outer: JoinId) -> JoinId {
        self.push_join(self.flow.joins[outer.0].mark)
    }

    fn push_join(&mut self, mark: Mark) -> JoinId {
        self.flow.joins.push(Join { mark, position: self.builder.position, edges: SmallVec::new() });
        JoinId(self.flow.joins.len() - 1)
    }

    /// Ends the current path, if there is one, at `join`.
    pub(super) fn jump(&mut self, join: JoinId) {
        if !std::mem::replace(&mut self.flow.is_unreachable, true) {
            let Join { mark, edges, .. } = &self.flow.joins[join.0];
            let changes = self.variables.slots.changes_since(*mark, edges.last().map(|edge| &edge.changes));
            self.spend(changes.slots.len() as u32);
            self.flow.joins[join.0].edges.push(Edge { block: self.builder.block(), changes });
        }
    }

    /// Adds an edge that never runs. It changes no variable, so that it costs no phi and hides no constant.
    pub(super) fn add_untaken_edge(&mut self, block: BlockId, join: JoinId) {
        self.flow.joins[join.0].edges.push(Edge { block, changes: Changes::default() });
    }

    /// Closes the innermost join without its paths, and goes on in `block` as if nothing had happened since it opened.
    pub(super) fn abandon_join(&mut self, block: BlockId) {
        let id = JoinId(self.flow.joins.len() - 1);
        self.flow.joins[id.0].edges.clear();
        self.resume_from(id, block);
        self.close_join();
    }

    /// Starts a path in `block`, with the variables as they are.
    pub(super) fn resume(&mut self, block: BlockId) {
        self.builder.move_to(block);
        self.flow.is_unreachable = false;
    }

    /// Starts a path in `block`, with the variables as they were when `join` was opened.
    pub(super) fn resume_from(&mut self, join: JoinId, block: BlockId) {
        self.variables.slots.return_to(self.flow.joins[join.0].mark);
        self.resume(block);
    }

    /// Closes the innermost join, and goes on from where all its paths and the current one meet.
    pub(super) fn close_join(&mut self) {
        let id = JoinId(self.flow.joins.len() - 1);
        if !self.flow.joins[id.0].edges.is_empty() {
            self.jump(id);
        }
        while self.flow.joins[id.0].is_sparse() {
            self.merge_in_groups(id);
        }
        let Some(join) = self.flow.joins.pop() else { return };
        if !join.edges.is_empty() {
            self.variables.slots.return_to(join.mark);
        }
        self.variables.slots.release_to(self.flow.joins.last().map(|outer| outer.mark).unwrap_or_default());
        match &join.edges[..] {
            [] => {}
            [only] => {
                self.resume(only.block);
                for &(slot, value) in &only.changes.slots {
                    self.merge_slot(slot, value);
                }
            }
            edges => self.merge(edges, join.position),
        }
    }

    /// Lets the paths of the innermost join meet a few at a time first.
    #[cold]
    fn merge_in_groups(&mut self, join: JoinId) {
        let Join { mark, ref mut edges, .. } = self.flow.joins[join.0];
        let mut edges = std::mem::take(edges).into_iter().peekable();
        while edges.peek().is_some() {
            let group = self.open_join_with(join);
            self.flow.joins[group.0].edges.extend(edges.by_ref().take(GROUPED_EDGES));
            self.close_join();
            let edge = Edge { block: self.builder.block(), changes: self.variables.slots.changes_since(mark, None) };
            self.flow.joins[join.0].edges.push(edge);
            self.flow.is_unreachable = true;
        }
    }

    fn merge(&mut self, edges: &[Edge], position: u32) {
        // Later edges tend to be deeper, so from the last one each step up the tree is short.
        let blocks = edges.iter().rev().map(|edge| edge.block);
        let dominator =
            blocks.reduce(|common, block| self.builder.common_dominator(common, block)).unwrap_or(edges[0].block);
        let block = self.builder.create_block(dominator);
        for edge in edges {
            let jump = self.builder.append(edge.block, Op::Br, TypeId::VOID, &[block.value()]);
            self.builder.body[jump].position = position;
        }
        self.resume(block);
        let mut remaining: SmallVec<[&[(u32, Value)]; 4]> = edges.iter().map(|edge| &edge.changes.slots[..]).collect();
        let mut incoming = SmallVec::<[Value; 8]>::new();
        while let Some(slot) = remaining.iter().filter_map(|changes| changes.first()).map(|change| change.0).min() {
            incoming.clear();
            for (changes, edge) in remaining.iter_mut().zip(edges) {
                let change = changes.first().filter(|change| change.0 == slot);
                *changes = &changes[usize::from(change.is_some())..];
                incoming.extend([change.map_or(self.variables.slots.get(slot), |change| change.1), edge.block.value()]);
            }
            self.spend(edges.len() as u32);
            let merged = self.phi(&incoming);
            self.merge_slot(slot, merged);
        }
    }

    /// `incoming` alternates values and blocks.
    fn phi(&mut self, incoming: &[Value]) -> Value {
        let mut values = incoming.iter().copied().step_by(2);
        if values.clone().any(|value| value == IN_MEMORY) {
            IN_MEMORY
        } else if values.all(|value| value == incoming[0]) {
            incoming[0]
        } else {
            self.builder.phi(incoming)
        }
    }
}
