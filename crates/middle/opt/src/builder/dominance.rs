//! A dominator tree that grows with the code, and answers for the current block in constant time.

use hlslc_llvm::BlockId;

#[derive(Clone, Copy)]
struct Node {
    parent: BlockId,
    depth: u32,
}

#[derive(Default)]
pub(crate) struct DominatorPath {
    nodes: Vec<Node>,
    /// The dominators of the current block, from the entry down to itself.
    path: Vec<BlockId>,
}

impl DominatorPath {
    pub fn reset(&mut self, entry: BlockId) {
        self.nodes.clear();
        self.nodes.resize(entry.index() + 1, Node { parent: entry, depth: 0 });
        self.path.clear();
        self.path.push(entry);
    }

    pub fn add(&mut self, block: BlockId, parent: BlockId) {
        let node = Node { parent, depth: self.nodes[parent.index()].depth + 1 };
        if self.nodes.len() <= block.index() {
            self.nodes.resize(block.index() + 1, node);
        }
        self.nodes[block.index()] = node;
    }

    pub fn move_to(&mut self, mut block: BlockId) {
        const NO_BLOCK: BlockId = BlockId(u32::MAX);
        self.path.resize(self.depth(block) + 1, NO_BLOCK);
        while !self.dominates_current(block) {
            let depth = self.depth(block);
            self.path[depth] = block;
            block = self.nodes[block.index()].parent;
        }
    }

    #[inline]
    pub fn dominates_current(&self, block: BlockId) -> bool {
        self.path.get(self.depth(block)) == Some(&block)
    }

    pub fn common(&self, mut first: BlockId, mut second: BlockId) -> BlockId {
        while first != second {
            let deeper = if self.depth(first) > self.depth(second) { &mut first } else { &mut second };
            *deeper = self.nodes[deeper.index()].parent;
        }
        first
    }

    fn depth(&self, block: BlockId) -> usize {
        self.nodes[block.index()].depth as usize
    }
}
