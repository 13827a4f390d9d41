//! Gives each function its final code, but for handles.

use hlslc_bind::DxilDialect;
use hlslc_dxil::unmangled_name;
use hlslc_llvm::{self as llvm, Body, Flags, FunctionId, GlobalId, Op};
use hlslc_opt::{Builder, Effort, FloatMode};
use hlslc_source::{Code, Diagnostic};

use crate::merge::Merged;
use crate::scalarize::{Variables, scalarize};
use crate::trace::TracedFunction;
use crate::{error, handles};

pub fn define(merged: &mut Merged, bodies: Vec<(FunctionId, Body)>, is_optimizing: bool) -> Result<(), Diagnostic> {
    let (profile, target) = (merged.target.profile(), &mut merged.target);
    let mut variables = Variables::new(&target.llvm, bodies.iter().map(|(_, body)| body));
    let dialect = Box::new(DxilDialect(std::mem::take(&mut target.ops)));
    let mut builder = Builder::new(std::mem::take(&mut target.llvm), dialect, FloatMode::Fast);
    builder.resources_may_alias = target.options.resources_may_alias;
    builder.opaque_global = merged.break_condition;
    for (function, body) in bodies {
        let has_precise = body.placed().any(|inst| body[inst].flags.contains(Flags::PRECISE));
        builder.float_mode = if has_precise { FloatMode::Undecided } else { FloatMode::Fast };
        let name = unmangled_name(&builder.module[function].name).to_owned();
        let records =
            scalarize(&mut builder, &body, profile, &mut variables, &mut merged.counts, merged.trace.as_ref())
                .map_err(|what| error(Code::Unsupported, format!("'{name}' {what}, which cannot be linked")))?;
        if let Some(trace) = &mut merged.trace {
            builder.body.rewrites = Some(Box::default());
            trace.functions.push(TracedFunction { function, end: builder.body.insts.len() as u32, records });
        }
        llvm::verify_body(&builder.module, &builder.body, builder.module[function].result)
            .map_err(|problem| error(Code::MalformedLibrary, format!("cannot link '{name}': {problem}")))?;
        hlslc_bind::raise_pins(&mut builder);
        clean_up(merged, &mut builder, Effort { is_optimizing, is_stale: true })
            .map_err(|problem| error(problem.code, format!("in '{name}': {}", problem.message)))?;
        hlslc_bind::lower_pins(&mut builder);
        builder.module[function].body = std::mem::take(&mut builder.body);
    }
    merged.target.ops = std::mem::take(&mut builder.dialect_as::<DxilDialect>().0.0);
    merged.target.llvm = builder.module;
    Ok(())
}

fn clean_up(merged: &Merged, builder: &mut Builder, effort: Effort) -> Result<(), Diagnostic> {
    // A shader has its statics to itself, since all its calls are inlined.
    let is_private: Vec<bool> = (0..)
        .map(GlobalId)
        .zip(&builder.module.globals)
        .map(|(id, global)| {
            global.address_space == 0 && global.initializer.is_some() && Some(id) != merged.break_condition
        })
        .collect();
    let is_private = |id: GlobalId| is_private[id.index()] && !merged.target.is_library();
    hlslc_opt::promote(builder, is_private);
    spread_precise(builder);

    let is_single = |id: u32| merged.resources.get(id as usize).is_some_and(|resource| resource.binding.count == 1);
    // Each step can make indices constant, or bring the origin of a handle into sight, for another.
    loop {
        hlslc_opt::optimize(builder, effort);
        let has_changed = hlslc_opt::promote(builder, is_private)
            || handles::skip_redundant(builder)
            || !merged.target.profile().is_offline()
                && hlslc_opt::resolve_choices(builder, &is_single, Default::default())?;
        if !has_changed {
            return Ok(());
        }
    }
}

/// What is precise in one library makes precise what another computes for it. A comparison is left out, since DXC
/// does not mark all the fast ones.
fn spread_precise(builder: &mut Builder) {
    let body = &builder.body;
    let precise = body
        .placed()
        .filter(|&inst| body[inst].flags.contains(Flags::PRECISE) && !matches!(body[inst].op, Op::FCmp(_)));
    let mut uses = hlslc_opt::PreciseUses::default();
    precise.for_each(|inst| uses.add(body.order[0], [inst.value()]));
    hlslc_opt::make_precise(builder, uses);
}
