//! Removes phis that choose among one value, and edits the incoming edges of phis.

use hlslc_llvm::{BlockId, Body, Cfg, Dominators, InstId, Value};
use smallvec::SmallVec;

use super::Aliases;
use crate::Builder;

/// Nested loops make chains of phis, of which each sweep settles at least one level.
const MOST_SWEEPS: usize = 32;

/// Leaves their uses to `aliases`, and tells whether that has anything to replace.
pub(super) fn remove_trivial(builder: &mut Builder, cfg: &Cfg, aliases: &mut Aliases) -> bool {
    let body = &builder.body;
    let mut phis: Vec<_> = body.order.iter().flat_map(|&block| body.phis(block).map(move |phi| (phi, block))).collect();
    let mut dominance = None;
    for _ in 0..MOST_SWEEPS {
        let count = phis.len();
        phis.retain(|&(phi, block)| {
            let Some((only, has_undefined)) = only_value(builder, phi, aliases) else { return true };
            let is_available = !has_undefined
                || only.as_inst().is_none_or(|inst| {
                    let (dominators, homes) =
                        dominance.get_or_insert_with(|| (Dominators::new(cfg), builder.body.homes()));
                    homes[inst.index()] != block && dominators.dominates(homes[inst.index()], block)
                });
            if is_available {
                aliases.set(phi, only);
            }
            !is_available
        });
        if phis.len() == count {
            break;
        }
        phis.reverse();
    }
    !aliases.is_empty()
}

/// The one value that `phi` can have besides an undefined one, and whether it can have that.
pub(super) fn only_value(builder: &mut Builder, phi: InstId, aliases: &mut Aliases) -> Option<(Value, bool)> {
    let (mut only, mut has_undefined) = (None, false);
    for (value, _) in builder.body.incoming(phi) {
        let value = aliases.resolve(value);
        if builder.is_undef(value) {
            has_undefined = true;
        } else if value != phi.value() && *only.get_or_insert(value) != value {
            return None;
        }
    }
    Some((only.unwrap_or_else(|| builder.undef(builder.body[phi].ty)), has_undefined))
}

/// Drops the values that come into `block` from the predecessors that `keep` refuses.
pub(super) fn retain_incoming(body: &mut Body, block: BlockId, keep: impl Fn(BlockId) -> bool) {
    for index in 0..body.phis(block).count() {
        retain_edges(body, body[block][index], &keep);
    }
}

/// Keeps one of the values, all equal, that come into `block` from `source`.
pub(super) fn merge_incoming(body: &mut Body, block: BlockId, source: BlockId) {
    for index in 0..body.phis(block).count() {
        let mut has_one = false;
        retain_edges(body, body[block][index], |from| from != source || !std::mem::replace(&mut has_one, true));
    }
}

fn retain_edges(body: &mut Body, phi: InstId, mut keep: impl FnMut(BlockId) -> bool) {
    let kept = body.incoming(phi).filter(|&(_, from)| keep(from));
    let operands: SmallVec<[Value; 8]> = kept.flat_map(|(value, from)| [value, from.value()]).collect();
    body.set_operands(phi, &operands);
}

/// Leads the edges from `source` to `old` to `new`, and leaves the phis of both to the caller.
pub(super) fn redirect(body: &mut Body, source: BlockId, old: BlockId, new: BlockId) {
    let Some(branch) = body.terminator(source) else { return };
    let operands = body.operands_mut(branch).iter_mut();
    operands.filter(|operand| **operand == old.value()).for_each(|operand| *operand = new.value());
}
