//! Finds the entry point and its patch constant function by name.

use hlslc_hl::interface::Port;
use hlslc_hl::{Attribute, Direction, Function, FunctionId, Program, Scope, Variable};
use hlslc_source::{Code, Diagnostic, Diagnostics, Reported, Span, did_you_mean};
use hlslc_spec::semantic::{SystemValue, split_index};
use smallvec::SmallVec;

use super::attributes::text_argument;

/// The functions called `name` that are defined at file scope.
fn definitions(program: &Program, name: &str) -> SmallVec<[FunctionId; 2]> {
    let is_candidate = |function: &Function| {
        function.body.is_some() && function.scope == Scope::File && function.template_arguments.is_empty()
    };
    program.functions_named(name).filter(|(_, function)| is_candidate(function)).map(|(id, _)| id).collect()
}

pub(super) fn entry_point(
    program: &Program,
    name: &str,
    diagnostics: &mut Diagnostics,
) -> Result<FunctionId, Reported> {
    match definitions(program, name)[..] {
        [only] => Ok(only),
        [] => {
            let hint =
                did_you_mean(name, program.functions.iter().map(|(_, function)| program.text(function.result.name)));
            let message = format!("missing entry point definition: no function '{name}' is defined{hint}");
            Err(diagnostics.error(Code::MissingEntry, Span::NONE, message))
        }
        [first, second, ..] => {
            let message = format!("the entry point '{name}' is defined more than once");
            let error = Diagnostic::error(Code::AmbiguousEntry, program.functions[second].result.span, message);
            Err(diagnostics
                .report(error.with_label(program.functions[first].result.span, "the other definition is here")))
        }
    }
}

/// The function that `attribute` of `main` names: of several overloads, the last that writes tessellation factors.
pub(super) fn patch_constant(
    program: &Program,
    main: FunctionId,
    attribute: &Attribute,
    diagnostics: &mut Diagnostics,
) -> Result<FunctionId, Reported> {
    let name = text_argument(program, attribute);
    let mut found = program.patch_constant_candidates(name);
    found.retain(|id| {
        let function = &program.functions[*id];
        function.body.is_some() && writes_tess_factor(program, function)
    });
    let Some(&chosen) = found.last() else {
        let message = format!("no function '{name}' that outputs SV_TessFactor is defined");
        return Err(diagnostics.error(Code::MissingPatchConstantFunction, attribute.span, message));
    };
    if found.len() > 1 {
        let message = format!("several overloads of '{name}' could be the patch constant function; the last is used");
        diagnostics.warning(Code::AmbiguousPatchConstantFunction, attribute.span, message);
    }
    for (caller, callee) in [(main, chosen), (chosen, main)] {
        if program.reachable_functions(&[caller]).contains(&callee) {
            let message = "a hull shader and its patch constant function cannot call each other";
            return Err(diagnostics.error(Code::HullPhaseCall, program.functions[main].result.span, message));
        }
    }
    Ok(chosen)
}

fn writes_tess_factor(program: &Program, function: &Function) -> bool {
    let written = function.parameters.iter().filter(|parameter| parameter.direction != Direction::In);
    let mut outputs = written.map(|parameter| &program.code.locals[parameter.local]).chain([&function.result]);
    outputs.any(|output| has_tess_factor(program, output))
}

fn has_tess_factor(program: &Program, variable: &Variable) -> bool {
    if let Some(semantic) = variable.semantic {
        let value = SystemValue::from_name(split_index(program.text(semantic.name)).0);
        return matches!(value, Some(SystemValue::TessFactor | SystemValue::InsideTessFactor));
    }
    // Skipping what cannot be in a signature bounds the search.
    let record = program.types.as_struct(program.types.innermost(variable.ty));
    let record = record.filter(|_| (1..=Port::MOST_LEAVES).contains(&program.types.leaf_count(variable.ty)));
    record.is_some_and(|record| record.fields.iter().any(|field| has_tess_factor(program, &field.variable)))
}
