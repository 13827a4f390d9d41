//! Spreads `precise` back from values to everything that they are computed from.

use hlslc_llvm::{Cfg, Dominators, Flags, InstId, Op, Value};
use rustc_hash::FxHashMap;

use super::phis;
use crate::Builder;

/// Marks `values` and their sources as precise, through memory and through the branches that choose among them.
pub fn make_precise(builder: &mut Builder, mut values: Vec<Value>) {
    if values.is_empty() {
        return;
    }
    let body = &builder.body;
    let (dominators, homes) = (Dominators::new(&Cfg::new(body)), phis::homes(body));
    let mut stored = FxHashMap::<Value, Vec<Value>>::default();
    for store in body.placed().filter(|&inst| matches!(body[inst].op, Op::Store { .. })) {
        let operands = body.operands(store);
        stored.entry(builder.pointer_base(operands[0])).or_default().push(operands[1]);
    }
    let mut is_seen = vec![false; body.insts.len()];
    while let Some(value) = values.pop() {
        let Some(inst) = value.as_inst().filter(|inst| !std::mem::replace(&mut is_seen[inst.index()], true)) else {
            continue;
        };
        let body = &builder.body;
        values.extend_from_slice(body.operands(inst));
        match body[inst].op {
            Op::Load { .. } => {
                values.extend(stored.remove(&builder.pointer_base(body.operands(inst)[0])).into_iter().flatten())
            }
            Op::Phi => {
                let above = dominators.parent(homes[inst.index()]).and_then(|block| dominators.parent(block));
                for (_, predecessor) in body.incoming(inst) {
                    let deciders = std::iter::successors(Some(predecessor), |&block| dominators.parent(block));
                    let branches =
                        deciders.take_while(|&block| Some(block) != above).filter_map(|block| body.terminator(block));
                    values.extend(branches.map(InstId::value));
                }
            }
            _ if has_float_mode(builder, inst) => builder.body[inst].flags = Flags::PRECISE,
            _ => {}
        }
    }
}

fn has_float_mode(builder: &Builder, inst: InstId) -> bool {
    let found = builder.body[inst];
    let first_member = builder.module.types.fields(found.ty).first().copied();
    found.flags.contains(Flags::FAST)
        || (found.op == Op::Call && builder.element_type(first_member.unwrap_or(found.ty)).is_float())
}
