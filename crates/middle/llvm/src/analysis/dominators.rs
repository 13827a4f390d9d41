//! Dominator and post-dominator trees, by Cooper, Harvey and Kennedy's "A Simple, Fast Dominance Algorithm".

use super::cfg::{Adjacency, Cfg, UNREACHED};
use crate::BlockId;

#[derive(Clone, Debug)]
pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    children: Adjacency,
    /// Each block's position in a preorder walk of the tree, and the size of its subtree (0 if it is not in it).
    subtrees: Vec<(u32, u32)>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Dominators {
        let order = cfg.reverse_postorder();
        let parent_ranks = parent_ranks(cfg);
        let edges = (1..order.len()).map(|rank| (order[parent_ranks[rank] as usize], order[rank]));
        let mut parents = vec![None; cfg.block_count()];
        let mut subtrees = vec![(0, 0); cfg.block_count()];
        for block in order {
            subtrees[block.index()].1 = 1;
        }
        for (parent, child) in edges.clone().rev() {
            parents[child.index()] = Some(parent);
            subtrees[parent.index()].1 += subtrees[child.index()].1;
        }
        let children = Adjacency::new(cfg.block_count(), edges);
        for &block in order {
            let mut next = subtrees[block.index()].0 + 1;
            for child in children.of(block) {
                subtrees[child.index()].0 = next;
                next += subtrees[child.index()].1;
            }
        }
        Dominators { parents, children, subtrees }
    }

    /// The post-dominators. Blocks that only the exit post-dominates, and those that never reach it, have no parent.
    pub fn post(cfg: &Cfg) -> Dominators {
        let exit = BlockId(cfg.block_count() as u32);
        let mut edges = Vec::new();
        for &block in cfg.reverse_postorder() {
            let successors = cfg.successors(block);
            edges.extend(successors.iter().map(|&successor| (successor, block)));
            edges.extend(successors.is_empty().then_some((exit, block)));
        }
        let mut tree = Dominators::new(&Cfg::from_edges(cfg.block_count() + 1, Some(exit), &edges));
        for child in tree.children.of(exit) {
            tree.parents[child.index()] = None;
        }
        tree
    }

    /// The immediate dominator; none for the entry or an unreachable block.
    #[inline]
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    /// The blocks that `block` immediately dominates, in reverse postorder.
    #[inline]
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        self.children.of(block)
    }

    /// In constant time. A reachable block dominates itself; an unreachable one is in no such relation.
    #[inline]
    pub fn dominates(&self, ancestor: BlockId, block: BlockId) -> bool {
        let (start, size) = self.subtrees[ancestor.index()];
        let (position, block_size) = self.subtrees[block.index()];
        block_size != 0 && position.wrapping_sub(start) < size
    }

    /// For each block, the headers of the loops that hold it, outermost first.
    pub fn enclosing_headers(&self, cfg: &Cfg) -> Vec<Vec<BlockId>> {
        let mut headers = vec![Vec::new(); cfg.block_count()];
        for &header in cfg.reverse_postorder() {
            let mut pending = cfg.predecessors(header).to_vec();
            while let Some(block) = pending.pop() {
                if self.dominates(header, block) && headers[block.index()].last() != Some(&header) {
                    headers[block.index()].push(header);
                    pending.extend(cfg.predecessors(block));
                }
            }
        }
        headers
    }
}

/// The immediate dominator of each reachable block, with both given by their rank in reverse postorder.
fn parent_ranks(cfg: &Cfg) -> Vec<u32> {
    let order = cfg.reverse_postorder();
    let mut parents = vec![UNREACHED; order.len()];
    if let Some(root) = parents.first_mut() {
        *root = 0;
    }
    // A block has the number of the latest search that passed it.
    let (mut searches, mut search) = (vec![0u64; order.len()], 0);
    let mut changed = true;
    while changed {
        changed = false;
        for (rank, &block) in order.iter().enumerate().skip(1) {
            search += 1;
            let predecessors = cfg.predecessors(block).iter().filter_map(|&from| cfg.rank(from));
            let mut common = None;
            for mut other in predecessors.filter(|&from| parents[from as usize] != UNREACHED) {
                // What this search has passed is under `common`, so it climbs each part of the tree once.
                let common = common.get_or_insert(other);
                searches[*common as usize] = search;
                while searches[other as usize] != search {
                    if other > *common {
                        searches[other as usize] = search;
                        other = parents[other as usize];
                    } else {
                        *common = parents[*common as usize];
                        searches[*common as usize] = search;
                    }
                }
            }
            let parent = common.unwrap_or(UNREACHED);
            changed |= std::mem::replace(&mut parents[rank], parent) != parent;
        }
    }
    parents
}
