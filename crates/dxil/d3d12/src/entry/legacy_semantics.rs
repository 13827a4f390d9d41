//! Direct3D 9's names for system values, which `-Gec` accepts in the entry point's signatures.

use hlslc_hl::{Direction, FunctionId, Program, Semantic};
use hlslc_source::{Code, Diagnostics, Interner};
use hlslc_spec::Stage;
use hlslc_spec::semantic::{SystemValue, split_index};

/// The stage, whether the value is an input, the old name and its meaning.
const RENAMED: [(Stage, bool, &str, SystemValue); 4] = [
    (Stage::Pixel, false, "COLOR", SystemValue::Target),
    (Stage::Pixel, false, "DEPTH", SystemValue::Depth),
    (Stage::Pixel, true, "VPOS", SystemValue::Position),
    (Stage::Vertex, false, "POSITION", SystemValue::Position),
];

/// The system value that `semantic` meant in Direct3D 9, if any. Warns if there is one.
pub(super) fn meaning(
    semantic: Semantic,
    stage: Stage,
    is_input: bool,
    names: &Interner,
    diagnostics: &mut Diagnostics,
) -> Option<SystemValue> {
    let name = split_index(names.text(semantic.name)).0;
    let &(.., value) =
        RENAMED.iter().find(|row| (row.0, row.1) == (stage, is_input) && row.2.eq_ignore_ascii_case(name))?;
    diagnostics.warning(
        Code::Dx9Semantic,
        semantic.span,
        format!("-Gec maps the Direct3D 9 semantic '{name}' to '{}'", value.name()),
    );
    Some(value)
}

/// Rewrites the semantics on the entry point's own parameters and result. Fields keep theirs, as other functions
/// share them.
pub(super) fn rename(program: &mut Program, entry: FunctionId, stage: Stage, diagnostics: &mut Diagnostics) {
    let Program { functions, code, names, .. } = program;
    let mut rename_one = |semantic: &mut Option<Semantic>, is_input| {
        if let Some(semantic) = semantic
            && let Some(value) = meaning(*semantic, stage, is_input, names, diagnostics)
        {
            let written = names.text(semantic.name);
            semantic.name = names.intern(&[value.name(), &written[split_index(written).0.len()..]].concat());
        }
    };
    let function = &mut functions[entry];
    rename_one(&mut function.result.semantic, false);
    for parameter in function.parameters.iter().filter(|parameter| parameter.direction != Direction::InOut) {
        rename_one(&mut code.locals[parameter.local].semantic, parameter.direction == Direction::In);
    }
}
