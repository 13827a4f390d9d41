//! The ViewID state: which inputs each output depends on.

use hlslc_dxil::{Dependencies, Level, MAX_SIGNATURE_SCALARS, Module, Stage};
use hlslc_spec::StageSet;

/// A set of numbers, as in `{ 0, 4 }`.
fn set(members: impl Iterator<Item = usize>) -> String {
    format!("{{ {} }}", members.map(|member| member.to_string()).collect::<Vec<_>>().join(", "))
}

pub(super) fn print(module: &Module, out: &mut String) {
    let (state, stage) = (&module.view_id_state, module.profile().stage);
    let is_recorded = module.llvm.metadata.find_named("dx.viewIdState").is_some();
    if module.level() == Level::High || !StageSet::GRAPHICS.contains(stage) || !is_recorded {
        return;
    }
    let (inputs, outputs) = (state.streams[0].on_input.len(), state.streams[0].output_count);
    let mut tables = vec![("Outputs".to_owned(), &state.streams[0])];
    let counts = match stage {
        Stage::Geometry => {
            let active = (0..).zip(&state.streams).filter(|(_, table)| table.output_count != 0);
            tables = active.map(|(stream, table)| (format!("Outputs for Stream {stream}"), table)).collect();
            format!("outputs per stream: {}", set(state.streams.iter().map(|table| table.output_count as usize)))
        }
        Stage::Hull => {
            tables.push(("PCOutputs".to_owned(), &state.to_patch));
            format!("outputs: {outputs}, patchconst: {}", state.to_patch.output_count)
        }
        Stage::Mesh => {
            tables.push(("Primitive Outputs".to_owned(), &state.to_patch));
            format!("outputs: {outputs}, primitive outputs: {}", state.to_patch.output_count)
        }
        Stage::Domain => format!("outputs: {outputs}, patchconst: {}", state.from_patch.on_input.len()),
        _ => format!("outputs: {outputs}"),
    };
    comment!(out);
    comment!(out, "ViewId state:");
    comment!(out);
    comment!(out, "Number of inputs: {inputs}, {counts}");
    for (name, table) in &tables {
        let dependent = (0..MAX_SIGNATURE_SCALARS as usize).filter(|&output| table.on_view_id >> output & 1 != 0);
        comment!(out, "{name} dependent on ViewId: {}", set(dependent));
    }
    tables.iter().for_each(|(name, table)| print_table("Inputs", name, table, out));
    if stage == Stage::Domain {
        print_table("PCInputs", "Outputs", &state.from_patch, out);
    }
    comment!(out);
}

fn print_table(inputs: &str, outputs: &str, table: &Dependencies, out: &mut String) {
    comment!(out, "{inputs} contributing to computation of {outputs}:");
    for output in 0..table.output_count {
        let mut sources =
            (0..table.on_input.len()).filter(|&input| table.on_input[input] >> output & 1 != 0).peekable();
        if sources.peek().is_some() {
            comment!(out, "  output {output} depends on inputs: {}", set(sources));
        }
    }
}
