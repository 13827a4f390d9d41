//! `RelaxedPrecision` for what only passes relaxed values on, so that drivers need not widen them on the way.

use hlslc_llvm::{Flags, InstId, Op, TypeId, Value};
use hlslc_opt::Builder;
use hlslc_spirv_module::Id;
use spirv::Decoration;

use super::Function;

/// Each goes once through the code. More are needed only for loops that nest deeper.
const MOST_ROUNDS: usize = 8;

/// Flags the phis, selects and extractions whose sources all have relaxed precision.
pub(super) fn spread(ir: &mut Builder) {
    let is_move = |&inst: &InstId| {
        let found = ir.body[inst];
        matches!(found.op, Op::Phi | Op::Select | Op::ExtractElement)
            && ir.element_type(found.ty) == TypeId::FLOAT
            && !found.flags.contains(Flags::RELAXED)
    };
    let mut moves: Vec<_> = ir.body.placed().filter(is_move).collect();
    moves.iter().for_each(|&inst| ir.body[inst].flags |= Flags::RELAXED);
    for round in 0.. {
        let count = moves.len();
        moves.retain(|&inst| {
            let stays = round < MOST_ROUNDS && has_relaxed_sources(ir, inst);
            if !stays {
                ir.body[inst].flags = ir.body[inst].flags.difference(Flags::RELAXED);
            }
            stays
        });
        if moves.len() == count {
            break;
        }
    }
}

fn has_relaxed_sources(ir: &Builder, inst: InstId) -> bool {
    let is_float = |&value: &Value| value.as_block().is_none() && ir.type_of(value) == ir.body[inst].ty;
    let is_relaxed = |value: Value| match value.as_inst() {
        Some(source) => ir.body[source].flags.contains(Flags::RELAXED),
        None => ir.is_undef(value) || ir.as_float(value).is_some_and(is_exact_when_relaxed),
    };
    match (ir.body[inst].op, ir.body.operands(inst)) {
        (Op::ExtractElement, operands) => is_relaxed(operands[0]),
        (_, operands) => {
            let mut sources = operands.iter().copied().filter(is_float);
            sources.clone().any(|source| source.as_inst().is_some()) && sources.all(is_relaxed)
        }
    }
}

/// Whole numbers of 256ths up to 4 are, and they cover the constants that sums and products start from.
fn is_exact_when_relaxed(number: f64) -> bool {
    number.abs() <= 4.0 && (number * 256.0).fract() == 0.0
}

impl Function<'_> {
    pub(super) fn keep_relaxed(&mut self, inst: InstId, result: Id) {
        if self.ir.body[inst].flags.contains(Flags::RELAXED) {
            self.spirv.decorate(result, Decoration::RelaxedPrecision, &[]);
        }
    }
}
