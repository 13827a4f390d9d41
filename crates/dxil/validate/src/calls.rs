//! Rules for each entry point together with all that it calls.

use hlslc_dxil::{DxilOp, EntryPoint, Module, NodeLaunch, SignatureKind, Stage, StageState, SystemValue};
use hlslc_llvm::FunctionId;
use hlslc_source::Code;
use hlslc_spec::StageSet;

use crate::Report;
use crate::code::{FunctionUsage, Usage};

pub(crate) const MAX_GROUPSHARED_SIZE: u64 = 32 * 1024;
const MAX_MESH_GROUPSHARED_SIZE: u64 = 28 * 1024;

pub(crate) fn check(module: &Module, usage: &Usage, report: &mut Report) {
    check_recursion(module, usage, report);
    let mut is_reached = vec![false; usage.functions.len()];
    for entry in &module.entries {
        let functions = reach(entry, usage, &mut is_reached);
        functions.iter().for_each(|function| is_reached[function.index()] = false);
        let functions = functions.iter().map(|function| &usage.functions[function.index()]);
        functions.clone().for_each(|function| check_needs(module, entry, function, report));
        report.position = module.llvm[entry.function].position;
        check_groupshared_size(module, entry, functions.clone(), report);
        let uses = |op| functions.clone().any(|function| function.first_use(op).is_some());
        let reads_both = entry.stage() == Stage::Pixel && uses(DxilOp::Coverage) && uses(DxilOp::InnerCoverage);
        require!(
            report,
            !reads_both,
            Code::PixelInputs,
            "a shader cannot read both `SV_Coverage` and `SV_InnerCoverage`"
        );
        check_outputs_are_written(entry, usage, report);
        check_model(module, entry, report);
        check_derivatives_validator(module, entry, usage, report);
    }
}

/// The functions that can run as part of `entry`.
fn reach(entry: &EntryPoint, usage: &Usage, is_reached: &mut [bool]) -> Vec<FunctionId> {
    let mut pending: Vec<FunctionId> = entry.functions().collect();
    let mut reached = Vec::new();
    while let Some(function) = pending.pop() {
        if !std::mem::replace(&mut is_reached[function.index()], true) {
            reached.push(function);
            pending.extend(&usage.functions[function.index()].callees);
        }
    }
    reached
}

/// Peels off functions that nothing left calls. Any that remain are on a cycle, or called from one.
fn check_recursion(module: &Module, usage: &Usage, report: &mut Report) {
    let mut caller_counts = vec![0u32; usage.functions.len()];
    usage.functions.iter().flat_map(|function| &function.callees).for_each(|callee| caller_counts[callee.index()] += 1);
    let mut uncalled: Vec<usize> = (0..caller_counts.len()).filter(|&index| caller_counts[index] == 0).collect();
    while let Some(index) = uncalled.pop() {
        for callee in &usage.functions[index].callees {
            caller_counts[callee.index()] -= 1;
            uncalled.extend((caller_counts[callee.index()] == 0).then_some(callee.index()));
        }
    }
    if let Some(index) = caller_counts.iter().position(|&count| count != 0) {
        refuse!(report, Code::Recursion, "`{}` is reached by a recursive call", module.llvm.functions[index].name);
    }
}

fn check_needs(module: &Module, entry: &EntryPoint, function: &FunctionUsage, report: &mut Report) {
    let stage = entry.stage();
    let is_thread_launch = matches!(&entry.state, StageState::Node(node) if node.launch == NodeLaunch::Thread);
    for &(op, position) in &function.ops {
        report.position = position;
        let name = op.name();
        require!(report, op.stages().contains(stage), Code::OpStage, "a {} shader cannot use `{name}`", stage.name());
        if let StageState::Node(node) = &entry.state {
            require!(report, launch_has(node.launch, op), Code::OpStage, "a node with this launch cannot use `{name}`");
        }
        if op.is_gradient() && StageSet::GROUPS.contains(stage) {
            require!(report, !is_thread_launch, Code::Derivatives, "a node with thread launch cannot use `{name}`");
            check_group_derivatives(module, entry, name, report);
        }
    }
    if let Some(position) = function.needs_group {
        report.position = position;
        let has_group = StageSet::GROUPS.contains(stage) && !is_thread_launch;
        let name = &entry.name;
        require!(
            report,
            has_group,
            Code::NeedsThreadGroup,
            "`{name}` has no thread group to share memory or synchronise with"
        );
    }
    if let Some(position) = function.needs_reordering {
        report.position = position;
        let may_reorder = DxilOp::MaybeReorderThread.stages().contains(stage);
        require!(report, may_reorder, Code::BarrierMode, "a {} shader cannot use REORDER_SCOPE", stage.name());
    }
    if let Some(position) = function.needs_node {
        report.position = position;
        require!(report, stage == Stage::Node, Code::BarrierMode, "only a node shader can synchronise node records");
    }
}

/// Stages and some features, such as reading a writable multisampled texture, need no operation of their shader model.
fn check_model(module: &Module, entry: &EntryPoint, report: &mut Report) {
    let (profile, name) = (module.profile(), &entry.name);
    let may_lack = profile.model < entry.stage().first_model()
        || module.flags.feature_models().any(|minor| !profile.has_model(minor));
    if may_lack && report.is_empty() {
        let model = module.recorded_requirements(entry.function).model.max(entry.stage().first_model());
        require!(report, model <= profile.model, Code::ShaderModel, "`{name}` needs shader model {model}");
    }
}

fn launch_has(launch: NodeLaunch, op: DxilOp) -> bool {
    match op {
        DxilOp::ThreadId | DxilOp::GroupId => launch == NodeLaunch::Broadcasting,
        DxilOp::ThreadIdInGroup | DxilOp::FlattenedThreadIdInGroup => launch != NodeLaunch::Thread,
        _ => true,
    }
}

fn check_group_derivatives(module: &Module, entry: &EntryPoint, op_name: &str, report: &mut Report) {
    let has_model = module.profile().has_model(6);
    require!(report, has_model, Code::Derivatives, "`{op_name}` takes derivatives, which here need shader model 6.6");

    let has_quads = match entry.state.threads() {
        [width, 1, 1] => width.is_multiple_of(4),
        [width, height, _] => width.is_multiple_of(2) && height.is_multiple_of(2),
    };
    require!(
        report,
        has_quads,
        Code::Derivatives,
        "`{op_name}` takes derivatives, so the thread group must divide into quads"
    );
}

/// A module for an older validator has derivatives in no entry point but a pixel shader. Callees are overlooked.
fn check_derivatives_validator(module: &Module, entry: &EntryPoint, usage: &Usage, report: &mut Report) {
    if !module.has_validator(8) && module.profile().has_model(6) && StageSet::GROUPS.contains(entry.stage()) {
        for &(op, position) in usage.functions[entry.function.index()].ops.iter().filter(|used| used.0.is_gradient()) {
            report.position = position;
            refuse!(
                report,
                Code::Derivatives,
                "`{}` takes derivatives, which here need validator version 1.8",
                op.name()
            );
        }
    }
}

fn check_groupshared_size<'a>(
    module: &Module,
    entry: &EntryPoint,
    functions: impl Iterator<Item = &'a FunctionUsage>,
    report: &mut Report,
) {
    let size = module.groupshared_size(functions.flat_map(|function| &function.globals).copied());
    let usual = if entry.stage() == Stage::Mesh { MAX_MESH_GROUPSHARED_SIZE } else { MAX_GROUPSHARED_SIZE };
    let limit = entry.groupshared_limit.map_or(usual, u64::from);
    require!(
        report,
        size <= limit,
        Code::GroupsharedSize,
        "the shader has {size} bytes of groupshared memory; the most is {limit}"
    );
}

/// Of a hull shader, only the patch constants must be.
fn check_outputs_are_written(entry: &EntryPoint, usage: &Usage, report: &mut Report) {
    let (kind, function) = match entry.state.patch_constant_function() {
        Some(function) => (SignatureKind::PatchOrPrimitive, function),
        None => (SignatureKind::Output, entry.function),
    };
    let written = &usage.functions[function.index()].written_columns;
    for (id, element) in entry.signatures[kind].elements.iter().enumerate() {
        let is_optional = matches!(element.system_value, SystemValue::Arbitrary | SystemValue::Target);
        let is_complete = written.get(id).map_or(0, |columns| columns.count_ones()) == u32::from(element.columns);
        require!(report, is_optional || is_complete, Code::UnwrittenOutput, "not all of `{}` is written", element.name);
    }
}
