//! From the high-level module to DXIL, in one walk that partially evaluates the entry point.
//!
//! A value is a list of scalars, and a place is a root and a path, so aggregates, vectors and matrices never reach the
//! low IR. Calls are walked inline, variables become SSA values as control flow joins, and the builder folds as it goes.
//! Knows nothing of syntax or semantic analysis.
//!
//! Internal to hlslc: this crate has no stable interface.

mod arithmetic;
mod bit_fields;
mod call;
mod control;
mod cost;
mod expression;
mod finish;
mod function;
mod groupshared;
mod handles;
mod hazards;
mod intrinsics;
mod library;
mod lowerer;
mod nodes;
mod payload;
mod place;
mod qualifiers;
mod sharing;
mod stage;
mod summary;
mod uniforms;
mod variables;
mod vectors;

use hlslc_dxil::{self as dxil, Level};
use hlslc_hl as hl;
use hlslc_hl::effects::Analysis;
use hlslc_hl::trace::Trace;
use hlslc_source::{Diagnostics, Reported};

use control::Lessons;
use lowerer::Lowerer;
use stage::LoweredEntry;

/// The optimised DXIL of `module`, with its resources bound. If there is a `trace`, it is filled in.
pub fn lower(
    module: &hl::Module,
    d3d: &hlslc_d3d12::Interface,
    trace: Option<&mut Trace>,
    diagnostics: &mut Diagnostics,
) -> Result<dxil::Module, Reported> {
    let (effects, earlier) = (Analysis::new(&module.program), diagnostics.as_slice().len());
    let (mut lessons, mut diagnostics) = (Lessons::default(), diagnostics);
    loop {
        let target = dxil::Module::for_compile(Level::Final, &module.options);
        let mut lowerer = Lowerer::new(module, d3d, &effects, target, diagnostics);
        (lowerer.flow.lessons, lowerer.tracer) = (lessons, trace.is_some().then(Box::default));
        lowerer.plan_shared_payloads();
        lowerer.plan_functions();
        let entries: Vec<_> = d3d.entries.iter().map(|entry| lowerer.entry(entry)).collect();
        lowerer.define_other_functions();
        if !lowerer.flow.lessons.has_news() {
            return complete(lowerer, &entries, trace);
        }
        (lessons, diagnostics) = (lowerer.flow.lessons.for_next_walk(), lowerer.diagnostics);
        diagnostics.truncate(earlier);
    }
}

fn complete(
    mut lowerer: Lowerer<'_>,
    entries: &[LoweredEntry],
    trace: Option<&mut Trace>,
) -> Result<dxil::Module, Reported> {
    lowerer.seal_break_condition();
    trace.into_iter().for_each(|trace| *trace = lowerer.take_trace());
    let Lowerer { module, d3d, mut target, declarer, builder, used_constants, diagnostics, .. } = lowerer;
    (target.llvm, target.ops) = (builder.module, builder.ops);
    diagnostics.check()?;
    finish::finish(module, d3d, declarer, &mut target, entries, &used_constants, diagnostics)?;
    Ok(target)
}
