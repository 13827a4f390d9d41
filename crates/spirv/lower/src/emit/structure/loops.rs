//! The nest of natural loops. Each goes by its header.

use hlslc_llvm::{BlockId, Cfg};

use super::forward_sources;

pub(super) struct Loops {
    /// By block, the innermost loop around it, apart from any that it heads.
    around: Vec<Option<BlockId>>,
    is_header: Vec<bool>,
}

impl Loops {
    pub fn find(cfg: &Cfg) -> Loops {
        let mut loops = Loops { around: vec![None; cfg.block_count()], is_header: vec![false; cfg.block_count()] };
        // By block, some loop around it, from which the outermost one so far is found.
        let mut outer: Vec<_> = (0..cfg.block_count() as u32).map(BlockId).collect();
        let mut pending = Vec::new();
        for &header in cfg.reverse_postorder().iter().rev() {
            pending.extend(cfg.latches(header));
            loops.is_header[header.index()] = !pending.is_empty();
            while let Some(mut block) = pending.pop() {
                while outer[block.index()] != block {
                    outer[block.index()] = outer[outer[block.index()].index()];
                    block = outer[block.index()];
                }
                if cfg.rank(block) > cfg.rank(header) {
                    (outer[block.index()], loops.around[block.index()]) = (header, Some(header));
                    pending.extend(forward_sources(cfg, block));
                }
            }
        }
        loops
    }

    /// `cfg` has lost edges. Blocks stay in the loops that are left, even those that no longer lead round them.
    pub fn forget_those_that_never_repeat(&mut self, cfg: &Cfg) {
        for &block in cfg.reverse_postorder() {
            self.is_header[block.index()] = cfg.is_loop_header(block);
            self.around[block.index()] = self.around(block).and_then(|header| self.innermost(header));
        }
    }

    pub fn is_header(&self, block: BlockId) -> bool {
        self.is_header[block.index()]
    }

    pub fn around(&self, block: BlockId) -> Option<BlockId> {
        self.around[block.index()]
    }

    /// As [`Self::around`], but a header is in its own loop.
    pub fn innermost(&self, block: BlockId) -> Option<BlockId> {
        if self.is_header(block) { Some(block) } else { self.around(block) }
    }
}
