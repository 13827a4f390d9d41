//! The debug nodes that compiled and linked code make in the same way.

use hlslc_llvm::{self as llvm, DebugKind, InstId, MdId, Metadata, Op, Sharing};

use crate::dwarf;

pub(crate) fn file(metadata: &mut Metadata, name: &str) -> MdId {
    let name = metadata.string(name);
    metadata.debug_node(DebugKind::File, &[("filename", name)], &[])
}

/// What a compile unit lists.
#[derive(Default)]
pub(crate) struct Members {
    pub enums: Vec<Option<MdId>>,
    pub subprograms: Vec<Option<MdId>>,
    pub globals: Vec<Option<MdId>>,
}

/// A compile unit that [`Members::complete`] is yet to fill.
pub(crate) fn compile_unit(metadata: &mut Metadata, file: MdId) -> MdId {
    let mut operands = vec![("file", file)];
    let identity = metadata.find_named("llvm.ident").and_then(<[_]>::first);
    operands.extend(identity.and_then(|&node| Some(("producer", (*metadata.operands(node).first()?)?))));
    let numbers = [("language", dwarf::LANGUAGE_C_PLUS_PLUS), ("emissionKind", dwarf::FULL_EMISSION)];
    metadata.new_debug_node(DebugKind::CompileUnit, &operands, &numbers, Sharing::Distinct)
}

impl Members {
    /// As in DXC, only the list of enums is there even if it is empty.
    pub fn complete(&self, metadata: &mut Metadata, unit: MdId) {
        for (field, members) in [("enums", &self.enums), ("subprograms", &self.subprograms), ("globals", &self.globals)]
        {
            if field == "enums" || !members.is_empty() {
                let list = metadata.node(members);
                metadata.set_debug_operand(unit, field, list);
            }
        }
    }
}

/// The subprogram of a function whose source is not known.
pub(crate) fn artificial_subprogram(llvm: &mut llvm::Module, id: llvm::FunctionId, file: MdId) -> MdId {
    let (name, metadata) = (llvm[id].name.clone(), &mut llvm.metadata);
    let (name, function, types) = (metadata.string(&name), metadata.value(id), metadata.node(&[None]));
    let ty = metadata.debug_node(DebugKind::SubroutineType, &[("types", types)], &[]);
    let operands = [("name", name), ("scope", file), ("file", file), ("type", ty), ("function", function)];
    let numbers = [("isLocal", 1), ("isDefinition", 1), ("flags", dwarf::FLAG_ARTIFICIAL)];
    metadata.debug_node(DebugKind::Subprogram, &operands, &numbers)
}

/// Whether a debugger may stop on `inst`. A phi has the place of a path that may not have been taken.
pub(crate) fn has_location(body: &llvm::Body, inst: InstId) -> bool {
    body[inst].position != 0 && !matches!(body[inst].op, Op::Alloca { .. } | Op::Phi)
}
