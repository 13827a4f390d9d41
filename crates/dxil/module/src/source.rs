//! The source text and command line that a debug build records, and the removal of debug information.

use hlslc_llvm::{MdId, MdKind, Metadata};

use crate::Module;

/// Each list's name, and the name that old compilers gave it.
pub(crate) const NAMES: [[&str; 2]; 4] = [CONTENTS, DEFINES, MAIN_FILE, ARGUMENTS];
const CONTENTS: [&str; 2] = ["dx.source.contents", "llvm.dbg.contents"];
const DEFINES: [&str; 2] = ["dx.source.defines", "llvm.dbg.defines"];
const MAIN_FILE: [&str; 2] = ["dx.source.mainFileName", "llvm.dbg.mainFileName"];
const ARGUMENTS: [&str; 2] = ["dx.source.args", "llvm.dbg.args"];
const COMPILE_UNITS: &str = "llvm.dbg.cu";
const MODULE_FLAGS: &str = "llvm.module.flags";
const DEBUG_FLAGS: [&str; 2] = ["Dwarf Version", "Debug Info Version"];
const DEBUG_VERSIONS: [u32; 2] = [4, 3];
/// What a linker does when two modules give a flag different values.
const WARN_ON_CONFLICT: u32 = 2;
const DEBUG_PREFIX: &str = "llvm.dbg.";

/// What a debug build was compiled from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources {
    /// Each file's name and text.
    pub files: Vec<(String, String)>,
    /// The macros of the command line, as `NAME=VALUE`.
    pub defines: Vec<String>,
    /// The name of the file that was compiled.
    pub main_file: String,
    /// The command line.
    pub arguments: Vec<String>,
}

impl Sources {
    /// The one nameless, empty file that stands in when sources are kept elsewhere.
    pub fn dummy() -> Sources {
        Sources { files: vec![Default::default()], ..Default::default() }
    }
}

fn find<'a>(metadata: &'a Metadata, names: [&str; 2]) -> Option<&'a [MdId]> {
    names.iter().find_map(|name| metadata.find_named(name))
}

fn strings(metadata: &Metadata, node: MdId) -> impl Iterator<Item = String> {
    metadata.operands(node).iter().map(|operand| operand.and_then(|id| metadata.as_str(id)).unwrap_or("").to_owned())
}

impl Module {
    /// The recorded sources, under either their present or their old names.
    pub fn sources(&self) -> Option<Sources> {
        let metadata = &self.llvm.metadata;
        let list = |names| find(metadata, names).into_iter().flatten().flat_map(|&node| strings(metadata, node));
        let file = |&node| {
            let mut parts = strings(metadata, node);
            (parts.next().unwrap_or_default(), parts.next().unwrap_or_default())
        };
        Some(Sources {
            files: find(metadata, CONTENTS)?.iter().map(file).collect(),
            defines: list(DEFINES).collect(),
            main_file: list(MAIN_FILE).next().unwrap_or_default(),
            arguments: list(ARGUMENTS).collect(),
        })
    }

    /// Records `sources`, in place of any others.
    pub fn set_sources(&mut self, sources: &Sources) {
        self.strip_sources();
        let metadata = &mut self.llvm.metadata;
        let files = sources.files.iter().map(|(name, text)| metadata.strings([name, text])).collect();
        metadata.set_named(CONTENTS[0], files);
        let main_file = std::slice::from_ref(&sources.main_file);
        for (names, strings) in
            [(DEFINES, &sources.defines[..]), (MAIN_FILE, main_file), (ARGUMENTS, &sources.arguments)]
        {
            let node = metadata.strings(strings);
            metadata.set_named(names[0], vec![node]);
        }
    }

    /// Removes the recorded sources.
    pub fn strip_sources(&mut self) {
        NAMES.as_flattened().iter().for_each(|name| self.llvm.metadata.remove_named(name));
    }

    /// The `DICompileUnit` nodes, from which all debug information can be reached. Empty without any.
    pub fn debug_compile_units(&self) -> &[MdId] {
        self.llvm.metadata.find_named(COMPILE_UNITS).unwrap_or_default()
    }

    /// Makes `unit` the only `DICompileUnit`, and adds the module flags without which LLVM discards it.
    pub fn set_debug_compile_unit(&mut self, unit: MdId) {
        let llvm = &mut self.llvm;
        let mut flags = llvm.metadata.find_named(MODULE_FLAGS).unwrap_or_default().to_vec();
        for (name, version) in DEBUG_FLAGS.into_iter().zip(DEBUG_VERSIONS) {
            let [behavior, version] =
                [WARN_ON_CONFLICT, version].map(|number| Some(llvm.metadata.value(llvm.constants.i32(number))));
            let name = Some(llvm.metadata.string(name));
            flags.push(llvm.metadata.node(&[behavior, name, version]));
        }
        llvm.metadata.set_named(COMPILE_UNITS, vec![unit]);
        llvm.metadata.set_named(MODULE_FLAGS, flags);
        llvm.metadata.named.sort_by_key(|list| (list.name != COMPILE_UNITS, list.name != MODULE_FLAGS));
    }

    /// Removes sources, debug nodes, locations, `llvm.dbg.*` calls and the module flags that describe them.
    pub fn strip_debug(&mut self) {
        self.strip_sources();
        let llvm = &mut self.llvm;
        llvm.metadata.remove_named(COMPILE_UNITS);
        let mut flags = llvm.metadata.find_named(MODULE_FLAGS).unwrap_or_default().to_vec();
        flags.retain(|&flag| !strings(&llvm.metadata, flag).any(|text| DEBUG_FLAGS.contains(&&*text)));
        if flags.is_empty() {
            llvm.metadata.remove_named(MODULE_FLAGS)
        } else {
            llvm.metadata.set_named(MODULE_FLAGS, flags)
        }

        let is_debug: Vec<bool> =
            llvm.functions.iter().map(|function| function.name.starts_with(DEBUG_PREFIX)).collect();
        let layout = llvm.metadata.find_kind(crate::marks::VARIABLE_LAYOUT);
        let keeps = |kind: MdKind| kind != MdKind::DBG && Some(kind) != layout;
        for (function, &is_debug_intrinsic) in llvm.functions.iter_mut().zip(&is_debug) {
            function.removed |= is_debug_intrinsic;
            function.attachments.retain(|attachment| keeps(attachment.0));
            let body = &mut function.body;
            body.attachments.values_mut().for_each(|attachments| attachments.retain(|attachment| keeps(attachment.0)));
            let mut blocks = std::mem::take(&mut body.blocks);
            for block in &mut blocks {
                block.retain(|&inst| body.as_call(inst).is_none_or(|(callee, _)| !is_debug[callee.index()]));
            }
            body.blocks = blocks;
        }
    }
}
