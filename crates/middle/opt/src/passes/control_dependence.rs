//! Which branches decide whether, and together with which lanes, a block runs.

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, InstId};

pub(super) struct ControlDependence {
    pub post: Dominators,
    homes: Vec<BlockId>,
    /// By block, the branches that decide whether it runs.
    deciders: Vec<Vec<InstId>>,
    /// By block, the branches that can send a lane around a loop that contains it. A lane may be certain to reach the
    /// block in the end, but these decide in which iteration, and so with which other lanes.
    repeaters: Vec<Vec<InstId>>,
    /// The branches that decide whether the function ends at all.
    pub essential: Vec<InstId>,
}

impl ControlDependence {
    /// Repeaters are found only if `has_convergent_ops`.
    pub fn new(body: &Body, cfg: &Cfg, has_convergent_ops: bool) -> Self {
        let post = Dominators::post(cfg);
        let mut deciders = vec![Vec::new(); cfg.block_count()];
        let (mut essential, mut repeating) = (Vec::new(), vec![None; cfg.block_count()]);
        let never_ends = |block| post.parent(block).is_none() && !cfg.successors(block).is_empty();
        for &block in body.order.iter().filter(|&&block| cfg.successors(block).len() > 1) {
            let Some(branch) = body.terminator(block) else { continue };
            let after = post.parent(block);
            if after.is_none() || cfg.successors(block).iter().any(|&successor| never_ends(successor)) {
                essential.push(branch);
            }
            for &successor in cfg.successors(block) {
                let onward = std::iter::successors(Some(successor), |&inner| post.parent(inner));
                for decided in onward.take_while(|&inner| Some(inner) != after) {
                    // An earlier successor has led here, as when cases fall through.
                    if deciders[decided.index()].last() == Some(&branch) {
                        break;
                    }
                    deciders[decided.index()].push(branch);
                    if cfg.is_back_edge(block, decided) {
                        repeating[block.index()] = Some(branch);
                    }
                }
            }
        }
        let repeaters = if has_convergent_ops { repeaters(cfg, &repeating) } else { Vec::new() };
        ControlDependence { post, homes: body.homes(), deciders, repeaters, essential }
    }

    pub fn deciders(&self, inst: InstId) -> &[InstId] {
        &self.deciders[self.homes[inst.index()].index()]
    }

    /// Each block gives its deciders once.
    pub fn take_deciders(&mut self, inst: InstId) -> impl Iterator<Item = InstId> {
        self.deciders[self.homes[inst.index()].index()].drain(..)
    }

    /// Each block gives its repeaters once.
    pub fn take_repeaters(&mut self, inst: InstId) -> impl Iterator<Item = InstId> {
        self.repeaters[self.homes[inst.index()].index()].drain(..)
    }
}

/// For each block, the `repeating` branches of all the natural loops around it.
fn repeaters(cfg: &Cfg, repeating: &[Option<InstId>]) -> Vec<Vec<InstId>> {
    let mut repeaters = vec![Vec::new(); cfg.block_count()];
    let mut latest_header = vec![None; cfg.block_count()];
    for &header in cfg.reverse_postorder() {
        let mut pending: Vec<_> = cfg.latches(header).collect();
        if pending.is_empty() {
            continue;
        }
        latest_header[header.index()] = Some(header);
        let mut members = vec![header];
        while let Some(block) = pending.pop() {
            if latest_header[block.index()].replace(header) != Some(header) {
                members.push(block);
                pending.extend(cfg.predecessors(block));
            }
        }
        let branches: Vec<_> = members.iter().filter_map(|block| repeating[block.index()]).collect();
        members.iter().for_each(|block| repeaters[block.index()].extend(&branches));
    }
    repeaters
}
