//! The two tables of each signature: its registers, from the part, and its interpolation, from the module.

use hlslc_dxil::{EntryPoint, Numbered, SignatureKind, Signatures, Stage, SystemValue};

use super::name_at;
use crate::parts::signature::{NO_REGISTER, Row, SYSTEM_VALUES};

const TITLES: [&str; 3] = ["Input", "Output", "Patch Constant"];
const MESH_TITLES: [&str; 3] = ["Input", "Vertex Output", "Primitive Output"];
const FORMATS: [&str; 10] = ["unknown", "uint", "int", "float", "uint16", "int16", "fp16", "uint64", "int64", "double"];
const INTERPOLATIONS: [&str; 8] = [
    "",
    "nointerpolation",
    "linear",
    "centroid",
    "noperspective",
    "noperspective centroid",
    "sample",
    "noperspective sample",
];

/// What stands in place of the register of a value that has none.
fn special_register(value: SystemValue) -> &'static str {
    match value {
        SystemValue::PrimitiveId => "primID",
        SystemValue::Depth => "oDepth",
        SystemValue::Coverage => "oMask",
        SystemValue::DepthGreaterEqual => "oDepthGE",
        SystemValue::DepthLessEqual => "oDepthLE",
        SystemValue::StencilRef => "oStencilRef",
        _ => "special",
    }
}

/// `xyzw`, with a blank for each component that the mask lacks.
fn letters(mask: u8) -> String {
    (0..).zip("xyzw".chars()).map(|(bit, letter)| if mask >> bit & 1 != 0 { letter } else { ' ' }).collect()
}

fn print_heading(title: &str, columns: &str, rules: &str, out: &mut String) {
    comment!(out);
    comment!(out, "{title} signature:");
    comment!(out);
    comment!(out, "Name                 Index {columns}");
    comment!(out, "-------------------- ----- {rules}");
}

pub(super) fn print_part(kind: SignatureKind, rows: &[Row<'_>], out: &mut String) {
    print_heading(
        TITLES[kind as usize],
        "  Mask Register SysValue  Format   Used",
        "------ -------- -------- ------- ------",
        out,
    );
    if rows.is_empty() {
        return comment!(out, "no parameters");
    }
    let has_streams = rows.iter().any(|row| row.stream != 0);
    for row in rows {
        let name = if has_streams { format!("m{}:{}", row.stream, row.name) } else { row.name.to_owned() };
        let known = SYSTEM_VALUES.iter().find(|known| known.2 == row.system_value);
        let (system_value, special) = known.map_or(("NONE", "special"), |known| (known.3, special_register(known.0)));
        // DXC takes patch constants for outputs, even in a domain shader.
        let used = if kind == SignatureKind::Input { row.access_mask } else { !row.access_mask & 0xF };
        let (mask, register, used) = match row.register {
            NO_REGISTER => ("N/A".to_owned(), special.to_owned(), if used != 0 { "YES" } else { "NO" }.to_owned()),
            register => (letters(row.mask), register.to_string(), letters(used)),
        };
        let (index, format) = (row.index, name_at(&FORMATS, row.component));
        comment!(out, "{name:20} {index:5} {mask:>6} {register:>8}{system_value:>9}{format:>8} {used:>6}");
    }
    comment!(out);
}

pub(super) fn print_elements(entry: &EntryPoint, out: &mut String) {
    let titles = if entry.stage() == Stage::Mesh { MESH_TITLES } else { TITLES };
    for kind in Signatures::KINDS.into_iter().filter(|&kind| !entry.signatures[kind].elements.is_empty()) {
        print_heading(titles[kind as usize], "            InterpMode DynIdx", "---------------------- ------", out);
        for element in &entry.signatures[kind].elements {
            let (index, mode) =
                (element.indices.first().unwrap_or(&0), name_at(&INTERPOLATIONS, element.interpolation.number()));
            comment!(
                out,
                "{:20} {index:5} {mode:>22} {:>6}",
                element.name,
                letters(element.dynamic_mask).replace(' ', "")
            );
        }
    }
}
