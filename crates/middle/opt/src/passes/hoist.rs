//! Computes before a branch what both of its arms compute, so that the code after the branch can reuse it too.

use hlslc_llvm::{BlockId, Cfg, InstId, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Aliases;
use crate::{Builder, Role};

/// The most operands of an instruction that can move.
const MOST_OPERANDS: usize = 10;

type Operands = SmallVec<[Value; MOST_OPERANDS]>;

/// Tells whether anything moved.
pub(super) fn hoist(builder: &mut Builder, cfg: &Cfg) -> bool {
    let (mut aliases, mut twins) = (Aliases::default(), FxHashMap::default());
    // Inner branches first, so that what they share can move on.
    for &block in cfg.reverse_postorder().iter().rev() {
        if let [accept, reject] = *cfg.successors(block)
            && [accept, reject].iter().all(|&arm| cfg.predecessors(arm).len() == 1 && builder.body[arm].len() > 1)
        {
            twins.clear();
            hoist_from_arms(builder, block, [accept, reject], &mut twins, &mut aliases);
        }
    }
    aliases.commit(&mut builder.body);
    !aliases.is_empty()
}

/// An instruction of `reject` equals one of `accept` only once all its operands lie before the branch.
fn hoist_from_arms(
    builder: &mut Builder,
    block: BlockId,
    [accept, reject]: [BlockId; 2],
    twins: &mut FxHashMap<Operands, SmallVec<[InstId; 1]>>,
    aliases: &mut Aliases,
) {
    for position in 0..builder.body[accept].len() {
        let inst = builder.body[accept][position];
        aliases.apply(&mut builder.body, inst);
        if can_move(builder, inst) {
            twins.entry(builder.body.operands(inst).into()).or_default().push(inst);
        }
    }
    let mut moved = Vec::new();
    for position in 0..builder.body[reject].len() {
        let inst = builder.body[reject][position];
        aliases.apply(&mut builder.body, inst);
        let (body, found) = (&builder.body, builder.body[inst]);
        let is_alike =
            |twin: &InstId| (body[*twin].op, body[*twin].flags, body[*twin].ty) == (found.op, found.flags, found.ty);
        let Some(alike) = twins.get_mut(body.operands(inst)) else { continue };
        if let Some(index) = alike.iter().position(is_alike) {
            let twin = alike.remove(index);
            aliases.set(inst, twin.value());
            moved.push(twin);
        }
    }
    if moved.is_empty() {
        return;
    }
    let body = &mut builder.body;
    let end = body[block].len() - 1;
    body[block].splice(end..end, moved.iter().copied());
    moved.sort_unstable_by_key(|inst| inst.index());
    body[accept].retain(|inst| moved.binary_search_by_key(&inst.index(), |inst| inst.index()).is_err());
    body[reject].retain(|&inst| !aliases.is_replaced(inst));
}

/// Whether `inst` gives the same wherever it stands, whichever lanes run it.
fn can_move(builder: &Builder, inst: InstId) -> bool {
    match builder.body[inst].op {
        Op::Binary(_) | Op::Cast(_) | Op::ICmp(_) | Op::FCmp(_) | Op::Select | Op::ExtractValue(_) => true,
        Op::Call => builder
            .role_of(inst.value())
            .is_some_and(|(role, _)| role.is_arithmetic() || matches!(role, Role::ConstantRead | Role::Handle(_))),
        _ => false,
    }
}
