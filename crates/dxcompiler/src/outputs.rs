//! Which outputs a compilation's result has, under which names and in which encoding.

use hlslc::{Action, Arguments, Compilation, Output, Paths};
use hlslc_driver::files::STANDARD_STREAM;
use hlslc_driver::{dependency_rule, include_report, time_report, time_trace};

use crate::blob;
use crate::com::Com;
use crate::result::{Kind, Outcome};
use crate::status::Failure;
use crate::text::CodePage;

pub fn of_compilation(mut compilation: Compilation, source: &str, arguments: &Arguments) -> Result<Outcome, String> {
    let Arguments { action, paths, .. } = arguments;
    let has_rule = arguments.wants_dependencies();
    let primary = match action {
        _ if has_rule => Kind::Text,
        Action::Preprocess => Kind::Hlsl,
        _ => Kind::Object,
    };
    let mut outcome = status_and_messages(&compilation, arguments).with_primary(primary);
    // As in DXC, a source with errors still has a primary output, which is empty.
    let output = compilation.output.take().unwrap_or_default();
    match action {
        Action::Preprocess => outcome.add(Kind::Hlsl, text(&output.text, arguments), paths.preprocessed.as_deref()),
        Action::Dependencies => {}
        _ => add_compiled(&mut outcome, output, paths),
    }
    if has_rule {
        let rule = dependency_rule(arguments, source, &compilation.includes)?;
        outcome.add(Kind::Text, text(&rule, arguments), paths.dependencies.as_deref());
    }
    let remarks = if arguments.show_includes { include_report(&compilation) } else { String::new() };
    outcome.add(Kind::Remarks, text(&remarks, arguments), None);
    if arguments.report_times {
        outcome.add(Kind::TimeReport, text(&time_report(&compilation), arguments), None);
    }
    if let Some(path) = &paths.time_trace {
        let trace = time_trace(&compilation, arguments.trace_granularity);
        outcome.add(
            Kind::TimeTrace,
            text(&trace, arguments),
            Some(path.as_str()).filter(|&path| path != STANDARD_STREAM),
        );
    }
    Ok(outcome)
}

pub fn of_link(linked: Compilation, arguments: &Arguments) -> Outcome {
    let mut outcome = status_and_messages(&linked, arguments).with_primary(Kind::Object);
    linked.output.into_iter().for_each(|output| add_compiled(&mut outcome, output, &arguments.paths));
    outcome
}

fn text(text: &str, arguments: &Arguments) -> Com {
    blob::string(text, if arguments.wide_text { CodePage::WIDE } else { CodePage::UTF8 })
}

/// The errors are there even if they are empty.
fn status_and_messages(compilation: &Compilation, arguments: &Arguments) -> Outcome {
    let messages: String = compilation.diagnostics.iter().map(ToString::to_string).collect();
    let mut outcome = Outcome::new(compilation.output.as_ref().map(drop).ok_or(Failure::GENERAL));
    outcome.add(Kind::Errors, text(&messages, arguments), arguments.paths.errors.as_deref());
    outcome
}

fn add_compiled(outcome: &mut Outcome, output: Output, paths: &Paths) {
    outcome.add(Kind::Object, blob::binary(output.object), paths.object.as_deref());
    let outputs = [
        (Kind::Pdb, output.pdb, Some(output.pdb_name.as_str())),
        (Kind::ShaderHash, output.hash, paths.hash.as_deref()),
        (Kind::Reflection, output.reflection, paths.reflection.as_deref()),
        (Kind::RootSignature, output.root_signature, paths.root_signature.as_deref()),
    ];
    for (kind, bytes, name) in outputs.into_iter().filter(|output| !output.1.is_empty()) {
        outcome.add(kind, blob::binary(bytes), name);
    }
}
