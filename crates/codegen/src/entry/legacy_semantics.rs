//! Direct3D 9's names for system values, which `-Gec` accepts on the entry point's own parameters and result.

use hlslc_hl::{Direction, FunctionId, Program, Semantic};
use hlslc_source::{Diagnostics, Interner};
use hlslc_spec::Stage;
use hlslc_spec::semantic::{SystemValue, split_index};

const RENAMED: [(Stage, Direction, &str, SystemValue); 4] = [
    (Stage::Pixel, Direction::Out, "COLOR", SystemValue::Target),
    (Stage::Pixel, Direction::Out, "DEPTH", SystemValue::Depth),
    (Stage::Pixel, Direction::In, "VPOS", SystemValue::Position),
    (Stage::Vertex, Direction::Out, "POSITION", SystemValue::Position),
];

pub(super) fn rename(program: &mut Program, entry: FunctionId, stage: Stage, diagnostics: &mut Diagnostics) {
    let Program { functions, code, names, .. } = program;
    let function = &mut functions[entry];
    rename_one(&mut function.result.semantic, stage, Direction::Out, names, diagnostics);
    for parameter in &function.parameters {
        rename_one(&mut code.locals[parameter.local].semantic, stage, parameter.direction, names, diagnostics);
    }
}

fn rename_one(
    semantic: &mut Option<Semantic>,
    stage: Stage,
    direction: Direction,
    names: &mut Interner,
    diagnostics: &mut Diagnostics,
) {
    let Some(semantic) = semantic else { return };
    let written = names.text(semantic.name);
    let name = split_index(written).0;
    let row = RENAMED.iter().find(|row| row.0 == stage && row.1 == direction && row.2.eq_ignore_ascii_case(name));
    let Some(&(.., value)) = row else { return };
    let renamed = [value.name(), &written[name.len()..]].concat();
    diagnostics.warning(
        "dx9-semantic",
        semantic.span,
        format!("-Gec maps the Direct3D 9 semantic '{written}' to '{renamed}'"),
    );
    semantic.name = names.intern(&renamed);
}
