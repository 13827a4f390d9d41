//! From the high-level module to DXIL: the [walk](hlslc_walk) with DXIL as its target, and then a whole module.
//!
//! Knows nothing of syntax or semantic analysis.
//!
//! Internal to hlslc: this crate has no stable interface.

mod finish;
mod function;
mod groupshared;
mod intrinsics;
mod library;
mod lowerer;
mod nodes;
mod payload;
mod stage;
mod uniforms;

use hlslc_bind::DxilDialect;
use hlslc_dxil as dxil;
use hlslc_hl as hl;
use hlslc_hl::effects::Analysis;
use hlslc_source::{Diagnostics, Reported};
use hlslc_walk::Walk;
use hlslc_walk::trace::Trace;

use lowerer::{Dxil, Lowerer};

/// The optimised DXIL of `module`, with its resources bound. If there is a `trace`, it is filled in.
pub fn lower(
    module: &hl::Module,
    d3d: &hlslc_d3d12::Interface,
    trace: Option<&mut Trace>,
    diagnostics: &mut Diagnostics,
) -> Result<dxil::Module, Reported> {
    let effects = Analysis::new(&module.program);
    let (mut walk, entries) = Walk::run(
        module,
        &effects,
        trace.is_some(),
        diagnostics,
        || Dxil::set_up(module, d3d),
        |walk| {
            let lowerer = Lowerer::of(walk);
            lowerer.plan_shared_payloads();
            lowerer.plan_functions();
            let entries: Vec<_> = d3d.entries.iter().map(|entry| lowerer.entry(entry)).collect();
            lowerer.define_other_functions();
            entries
        },
    );
    walk.diagnostics.check()?;
    trace.into_iter().for_each(|trace| *trace = walk.take_trace());
    let Dxil { mut output, declarer, used_constants, .. } = walk.target;
    output.ops = std::mem::take(&mut walk.builder.dialect_as::<DxilDialect>().0.0);
    output.llvm = walk.builder.module;
    finish::finish(module, d3d, declarer, &mut output, &entries, &used_constants, walk.diagnostics)?;
    Ok(output)
}
