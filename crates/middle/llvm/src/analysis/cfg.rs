//! The control-flow graph, as flat adjacency lists.

use crate::{BlockId, Body};

/// One list of blocks for each block.
#[derive(Clone, Debug, Default)]
pub(super) struct Adjacency {
    starts: Vec<u32>,
    targets: Vec<BlockId>,
}

impl Adjacency {
    /// Groups `edges` by their first block, keeping their order.
    pub fn new(block_count: usize, edges: impl DoubleEndedIterator<Item = (BlockId, BlockId)> + Clone) -> Adjacency {
        let mut starts = vec![0; block_count + 1];
        for (from, _) in edges.clone() {
            starts[from.index()] += 1;
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut targets = vec![BlockId(0); total as usize];
        for (from, to) in edges.rev() {
            starts[from.index()] -= 1;
            targets[starts[from.index()] as usize] = to;
        }
        Adjacency { starts, targets }
    }

    pub fn block_count(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn of(&self, block: BlockId) -> &[BlockId] {
        &self.targets[self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize]
    }

    /// The blocks that `root` reaches, in reverse postorder. Earlier edges lead to earlier blocks.
    pub fn reverse_postorder(&self, root: BlockId) -> Vec<BlockId> {
        let mut order = Vec::with_capacity(self.block_count());
        let mut seen = vec![false; self.block_count()];
        seen[root.index()] = true;
        let mut stack = vec![(root, self.of(root).iter())];
        while let Some((block, edges)) = stack.last_mut() {
            match edges.rfind(|next| !seen[next.index()]) {
                Some(&next) => {
                    seen[next.index()] = true;
                    stack.push((next, self.of(next).iter()));
                }
                None => {
                    order.push(*block);
                    stack.pop();
                }
            }
        }
        order.reverse();
        order
    }
}

/// The edges out of the placed blocks of a body. An edge that a terminator has twice is listed twice.
#[derive(Clone, Debug)]
pub struct Cfg {
    pub(super) successors: Adjacency,
    pub(super) predecessors: Adjacency,
    order: Vec<BlockId>,
    /// The position of each block in `order`, or [`UNREACHED`].
    ranks: Vec<u32>,
}

pub(super) const UNREACHED: u32 = u32::MAX;

impl Cfg {
    pub fn new(body: &Body) -> Cfg {
        let edges: Vec<_> =
            body.order.iter().flat_map(|&from| body.successors(from).map(move |to| (from, to))).collect();
        Cfg::from_edges(body.blocks.len(), body.order.first().copied(), &edges)
    }

    pub(super) fn from_edges(block_count: usize, entry: Option<BlockId>, edges: &[(BlockId, BlockId)]) -> Cfg {
        let successors = Adjacency::new(block_count, edges.iter().copied());
        let predecessors = Adjacency::new(block_count, edges.iter().map(|&(from, to)| (to, from)));
        let order = entry.map_or_else(Vec::new, |entry| successors.reverse_postorder(entry));
        let mut ranks = vec![UNREACHED; block_count];
        (0..).zip(&order).for_each(|(rank, block)| ranks[block.index()] = rank);
        Cfg { successors, predecessors, order, ranks }
    }

    /// One more than the highest block id.
    pub fn block_count(&self) -> usize {
        self.ranks.len()
    }

    #[inline]
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        self.successors.of(block)
    }

    /// In the order of the body, including those that are placed but unreachable.
    #[inline]
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        self.predecessors.of(block)
    }

    /// The reachable blocks, each before its successors except along back edges.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.order
    }

    /// The position of `block` in [`Cfg::reverse_postorder`].
    #[inline]
    pub fn rank(&self, block: BlockId) -> Option<u32> {
        Some(self.ranks[block.index()]).filter(|&rank| rank != UNREACHED)
    }

    #[inline]
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block).is_some()
    }

    /// Whether an edge from `from` to `to` goes round a loop.
    #[inline]
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.rank(from) >= self.rank(to)
    }

    /// The blocks whose back edges lead to `header`.
    #[inline]
    pub fn latches(&self, header: BlockId) -> impl Iterator<Item = BlockId> {
        self.predecessors(header).iter().copied().filter(move |&from| self.is_back_edge(from, header))
    }

    #[inline]
    pub fn is_loop_header(&self, block: BlockId) -> bool {
        self.latches(block).next().is_some()
    }
}
