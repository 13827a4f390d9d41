//! The order in which a wave runs blocks, which is what makes its lanes reconverge.
//!
//! A wave always runs the earliest block that some lane waits at. Blocks come in reverse postorder with each natural
//! loop kept together, so lanes meet again after a branch and after a loop. A lane that goes round a loop waits just
//! after the loop's last block, until the others have finished the iteration.

use hlslc_llvm::{BlockId, Body, Cfg, Dominators};

pub(super) struct BlockOrder {
    pub blocks: Vec<BlockId>,
    /// By block id: the block's place in `blocks`.
    pub ranks: Vec<u32>,
    /// By block id: the rank of the last block of the loop that it heads.
    loop_ends: Vec<u32>,
}

impl BlockOrder {
    pub fn new(body: &Body) -> BlockOrder {
        let cfg = Cfg::new(body);
        let headers = Dominators::new(&cfg).enclosing_headers(&cfg);
        let mut blocks = cfg.reverse_postorder().to_vec();
        blocks.sort_by_cached_key(|&block| {
            headers[block.index()].iter().chain([&block]).map(|&step| cfg.rank(step)).collect::<Vec<_>>()
        });
        let (mut ranks, mut loop_ends) = (vec![0; cfg.block_count()], vec![0; cfg.block_count()]);
        for (rank, block) in (0..).zip(&blocks) {
            ranks[block.index()] = rank;
            for header in &headers[block.index()] {
                loop_ends[header.index()] = rank;
            }
        }
        BlockOrder { blocks, ranks, loop_ends }
    }

    /// When lanes that take an edge run: lower comes first, and of loops that end together the inner one.
    pub fn turn(&self, from: BlockId, to: BlockId) -> (u32, u32) {
        let rank = self.ranks[to.index()];
        if rank > self.ranks[from.index()] { (rank, 0) } else { (self.loop_ends[to.index()], u32::MAX - rank) }
    }
}
