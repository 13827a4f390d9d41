//! Removes blocks that only gather paths and values on their way to another join, as nested branches leave them.
//!
//! Such a block runs nothing, so no operation can tell that lanes no longer meet there. Loop headers are left alone.

use hlslc_llvm::{BlockId, Body, Cfg, Op, Value};
use smallvec::SmallVec;

/// How many edges may lead to a join made of two, or leave a block on the way to it. It keeps a long chain of `else if`
/// or a large switch linear.
const MOST_EDGES: usize = 32;

type Sources = SmallVec<[BlockId; 4]>;

/// Leaves `cfg` out of date.
pub(super) fn merge(body: &mut Body, cfg: &Cfg) {
    let is_header = |block| cfg.is_loop_header(block);
    // By block, its predecessors if they are no longer those of `cfg`.
    let mut changed: Vec<Option<Sources>> = Vec::new();
    for &block in cfg.reverse_postorder().iter().skip(1) {
        let Some(target) = passes_on_to(body, block) else { continue };
        let sources_of = |block: BlockId| match changed.get(block.index()) {
            Some(Some(sources)) => &sources[..],
            _ => cfg.predecessors(block),
        };
        let (inner, outer) = (sources_of(block), sources_of(target));
        // With another way into `target`, only its phis can use those of `block`.
        if outer.len() == 1 || inner.len() + outer.len() > MOST_EDGES || is_header(block) || is_header(target) {
            continue;
        }
        if inner.iter().any(|&source| cfg.successors(source).len() > MOST_EDGES) {
            continue;
        }
        let merged: Sources = outer.iter().filter(|&&source| source != block).chain(inner).copied().collect();
        // A phi cannot tell two edges from one block apart.
        if (1..merged.len()).all(|index| !merged[..index].contains(&merged[index])) {
            bypass(body, block, inner, target);
            changed.resize(cfg.block_count(), None);
            changed[target.index()] = Some(merged);
        }
    }
    body.order.retain(|block| !body.blocks[block.index()].is_empty());
}

/// Where `block` jumps, if it holds nothing else but phis.
fn passes_on_to(body: &Body, block: BlockId) -> Option<BlockId> {
    let jump = body[block][body.phis(block).count()];
    (body[jump].op == Op::Br && body.attachments_of(jump).is_empty()).then(|| body.operands(jump)[0].as_block())?
}

fn bypass(body: &mut Body, block: BlockId, sources: &[BlockId], target: BlockId) {
    let mut own = std::mem::take(&mut body[block]);
    own.sort_unstable();
    for index in 0..body.phis(target).count() {
        let phi = body[target][index];
        let mut operands = SmallVec::<[Value; 16]>::new();
        for (value, from) in body.incoming(phi) {
            match value.as_inst().filter(|inner| from == block && own.binary_search(inner).is_ok()) {
                Some(inner) => operands.extend_from_slice(body.operands(inner)),
                None if from == block => operands.extend(sources.iter().flat_map(|source| [value, source.value()])),
                None => operands.extend([value, from.value()]),
            }
        }
        body.set_operands(phi, &operands);
    }
    sources.iter().for_each(|&source| super::phis::redirect(body, source, block, target));
}
