//! The text that `dxc` prints for a module: tables in comments, then the IR with a comment on each operation.

/// Appends a line of comment. Writing to a string cannot fail.
macro_rules! comment {
    ($out:expr) => {
        $out.push_str(";\n")
    };
    ($out:expr, $($format:tt)*) => {{
        $out.push_str("; ");
        let start = $out.len();
        let _ = std::fmt::Write::write_fmt($out, format_args!($($format)*));
        $crate::listing::end_comment($out, start);
    }};
}

mod bindings;
mod buffers;
mod calls;
mod dependencies;
mod pipeline_state;
mod signatures;
mod subobjects;

use hlslc_dxil::{Level, Module};

use crate::parts::pipeline_state::RuntimeInfo;
use crate::parts::signature;
use crate::{Container, Error, PartKind};

/// The listing of a module on its own, as `-fcgl` prints it. The module's metadata must have been emitted.
pub fn module_listing(module: &Module) -> String {
    let mut out = String::new();
    print_module(module, module, &mut out);
    out
}

/// The listing of the container that [`crate::write`] has just made of `module`, without reading its bitcode.
pub fn compiled_listing(module: &Module, container: &[u8]) -> String {
    let mut out = String::new();
    let container = Container::parse(container).expect("a container just written is well formed");
    print_parts(&container, module, &mut out).expect("parts just written are well formed");
    if container.part(PartKind::REFLECTION).is_some() {
        print_module(module, module, &mut out);
    } else {
        // The typed values know more than the container does.
        print_module(module, &Module::load(module.llvm.clone()).expect("metadata just emitted loads"), &mut out);
    }
    out
}

/// The listing of any container, as `-dumpbin` prints it.
pub fn container_listing(container: &Container<'_>) -> Result<String, Error> {
    let module = container.fullest_module()?;
    let reflection = container.reflection_module()?;
    let mut out = String::new();
    print_parts(container, &module, &mut out)?;
    print_module(&module, reflection.as_ref().unwrap_or(&module), &mut out);
    Ok(out)
}

fn print_parts(container: &Container<'_>, module: &Module, out: &mut String) -> Result<(), Error> {
    if let Some(part) = container.part(PartKind::FEATURES) {
        print_features(u64::from_le_bytes(part.cursor().array("the feature flags")?), out);
    }
    for (kind, part_kind) in signature::PARTS {
        if let Some(part) = container.part(part_kind) {
            signatures::print_part(kind, &signature::read(part)?, out);
        }
    }
    if let Some(name) = container.pdb_name()? {
        comment!(out, "shader debug name: {name}");
    }
    if let Some(part) = container.part(PartKind::HASH) {
        let mut hash = part.cursor();
        let note = if hash.word("the hash's flags")? & 1 != 0 { " (includes source)" } else { "" };
        comment!(out, "shader hash: {:032x}{note}", u128::from_be_bytes(hash.array("the hash")?));
    }
    if let Some(part) = container.part(PartKind::PIPELINE_STATE) {
        pipeline_state::print(&RuntimeInfo::read(part)?, module.profile().stage, out);
    }
    Ok(())
}

fn print_features(features: u64, out: &mut String) {
    if features != 0 {
        comment!(out);
        comment!(out, "Note: shader requires additional functionality:");
        hlslc_dxil::feature_names(features).for_each(|name| comment!(out, "      {name}"));
        comment!(out);
    }
}

/// `reflection` is the module that still has its names and annotations.
fn print_module(module: &Module, reflection: &Module, out: &mut String) {
    if let Some(entry) = module.entry().filter(|_| module.level() == Level::Final) {
        signatures::print_elements(entry, out);
    }
    buffers::print(reflection, out);
    bindings::print(&reflection.resources, out);
    dependencies::print(module, out);
    subobjects::print(&module.subobjects, out);
    hlslc_llvm::text::print_with(&module.llvm, out, &mut calls::annotator(&module.llvm));
}

/// Ends the line whose text begins at `start`, escaping as LLVM does whatever in a name could end it sooner.
fn end_comment(out: &mut String, start: usize) {
    let is_plain = out.as_bytes()[start..].iter().fold(true, |is_plain, byte| is_plain & (b' '..=b'~').contains(byte));
    if !is_plain {
        let escape = |it: char| if it.is_control() { format!("\\{:02X}", u32::from(it)) } else { it.to_string() };
        let text = out.split_off(start);
        out.extend(text.chars().map(escape));
    }
    out.push('\n');
}

/// The name at `index`, or "invalid".
fn name_at(names: &[&'static str], index: u32) -> &'static str {
    names.get(index as usize).copied().unwrap_or("invalid")
}
