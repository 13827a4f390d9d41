//! Reflection as tables for people.

use hlslc_dxil::feature_names;

use crate::build::REQUIRES_EARLY_DEPTH_STENCIL;
use crate::byte_map::{ByteMap, letter};
use crate::{Binding, Buffer, BufferKind, Library, Parameter, Reflection, Resources, Shader, Type, TypeClass};

impl Reflection {
    /// Tables of signatures, bindings and buffers, with a map of each constant buffer's bytes that shows its padding.
    pub fn to_text(&self) -> String {
        let mut out = String::new();
        match self {
            Reflection::Shader(shader) => print_shader(shader, &mut out),
            Reflection::Library(library) => print_library(library, &mut out),
        }
        print_resources(self.resources(), &mut out);
        out
    }
}

/// Prints rows under a title and headings, each column as wide as its widest cell. Prints nothing without rows.
fn table<const N: usize>(
    title: &str,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
    out: &mut String,
) {
    let rows: Vec<_> = [headings.map(str::to_owned)].into_iter().chain(rows).collect();
    if rows.len() == 1 {
        return;
    }
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    out.extend(["\n", title, if title.is_empty() { "" } else { "\n" }]);
    for row in rows {
        let cells =
            row.iter().zip(widths).map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.chars().count())));
        out.extend([cells.collect::<String>().trim_end(), "\n"]);
    }
}

fn requirements(flags: u64) -> String {
    let early = (flags & REQUIRES_EARLY_DEPTH_STENCIL != 0).then_some("Early depth-stencil");
    feature_names(flags & !REQUIRES_EARLY_DEPTH_STENCIL).chain(early).collect::<Vec<_>>().join(", ")
}

fn print_shader(shader: &Shader, out: &mut String) {
    *out += &format!("{} {}, {} instructions\n", shader.profile, shader.entry_point, shader.instruction_count);
    let [x, y, z] = shader.thread_group_size;
    if x != 0 {
        *out += &format!("Threads: {x} x {y} x {z}\n");
    }
    if shader.requires_flags != 0 {
        *out += &format!("Requires: {}\n", requirements(shader.requires_flags));
    }
    let signatures = [
        ("Inputs", &shader.input_parameters),
        ("Outputs", &shader.output_parameters),
        ("Patch constants or primitive attributes", &shader.patch_constant_parameters),
    ];
    for (title, parameters) in signatures {
        table(title, ["Semantic", "Index", "Type", "Register", "Stream"], parameters.iter().map(parameter_row), out);
    }
}

fn parameter_row(parameter: &Parameter) -> [String; 5] {
    let components: String =
        (0..).zip("xyzw".chars()).filter(|(bit, _)| parameter.mask >> bit & 1 != 0).map(|pair| pair.1).collect();
    let register =
        if parameter.register == u32::MAX { "-".to_owned() } else { format!("{}.{components}", parameter.register) };
    let ty = parameter.component_type.label().to_owned();
    [parameter.semantic_name.clone(), parameter.semantic_index.to_string(), ty, register, parameter.stream.to_string()]
}

fn print_library(library: &Library, out: &mut String) {
    *out += &format!("{}, {} functions\n", library.profile, library.functions.len());
    let rows = library.functions.iter().map(|function| {
        let stage = hlslc_dxil::Stage::from_number(function.version >> 16).map_or("", |stage| stage.name());
        let used: Vec<&str> = function.resources.bindings.iter().map(|binding| &*binding.name).collect();
        [
            function.unmangled_name.clone(),
            stage.to_owned(),
            used.join(", "),
            requirements(function.required_feature_flags),
        ]
    });
    table("Functions", ["Name", "Stage", "Uses", "Requires"], rows, out);
}

fn print_resources(resources: &Resources, out: &mut String) {
    let [register, space] = if resources.is_vulkan { ["Binding", "Set"] } else { ["Register", "Space"] };
    let rows = resources.bindings.iter().map(|binding| binding_row(binding, resources.is_vulkan));
    table("Bindings", ["Name", "Kind", register, space, "Count", "Dimension", "Format"], rows, out);
    let rows = resources.constants.iter().map(|constant| {
        [
            constant.name.clone(),
            constant.id.to_string(),
            constant.base.label().to_owned(),
            format!("{:#x}", constant.default),
        ]
    });
    table("Specialization constants", ["Name", "Id", "Type", "Default"], rows, out);
    resources.buffers.iter().for_each(|buffer| print_buffer(buffer, out));
}

fn binding_row(binding: &Binding, is_vulkan: bool) -> [String; 7] {
    let assigned = |number: u32| if number == u32::MAX { "?".to_owned() } else { number.to_string() };
    [
        binding.name.clone(),
        binding.kind.label().to_owned(),
        String::from_iter((!is_vulkan).then(|| binding.kind.register_letter())) + &assigned(binding.bind_point),
        assigned(binding.space),
        if binding.is_unbounded() { "unbounded".to_owned() } else { binding.bind_count.to_string() },
        binding.dimension.label().to_owned(),
        binding.return_type.label().to_owned(),
    ]
}

fn print_buffer(buffer: &Buffer, out: &mut String) {
    let map = (buffer.kind != BufferKind::Structured).then(|| ByteMap::of(buffer));
    let mut rows = Vec::new();
    for (position, variable) in buffer.variables.iter().enumerate() {
        let Some(ty) = &variable.ty else { continue };
        let first = rows.len();
        push_rows(&variable.name, ty, variable.start_offset, 0, &mut rows);
        rows[first][0].extend(map.as_ref().map(|_| letter(position)));
        rows[first][4].push_str(if variable.is_used() { "" } else { "unused" });
    }
    let padding = map.as_ref().map(|map| format!(", {} of them padding", map.padding())).unwrap_or_default();
    let title = format!("{} {}: {} bytes{padding}", buffer.kind.label(), buffer.name, buffer.size);
    let has_layout = !rows.is_empty();
    table(&title, ["", "Offset", "Size", "Declaration", ""], rows, out);
    if let Some(map) = map.filter(|_| has_layout) {
        table("", ["Registers", "Offset", "x    y    z    w"], map.lines(), out);
    }
}

fn push_rows(name: &str, ty: &Type, offset: u32, depth: usize, rows: &mut Vec<[String; 5]>) {
    let (orientation, suffix) = match ty.class {
        TypeClass::BitField => ("", format!(" : {}", ty.columns)),
        class => (
            if class == TypeClass::RowMajorMatrix { "row_major " } else { "" },
            if ty.elements == 0 { String::new() } else { format!("[{}]", ty.elements) },
        ),
    };
    let declaration = format!("{}{orientation}{} {name}{suffix}", "  ".repeat(depth), ty.declared_name);
    let (place, size) = match ty.class {
        TypeClass::BitField => (format!("bit {}", ty.offset), String::new()),
        _ => (offset.to_string(), ty.size().to_string()),
    };
    rows.push([String::new(), place, size, declaration, String::new()]);
    for member in &ty.members {
        push_rows(&member.name, &member.ty, offset.saturating_add(member.ty.offset), depth + 1, rows);
    }
}
