//! Copies the debug nodes of libraries into the linked module, each on its first use.

use hlslc_link::Trace;
use hlslc_llvm::{self as llvm, Constant, Constants, Imported, MdId, TypeId, Value};
use rustc_hash::FxHashMap;

use super::described;

/// These have the same ids in every module.
const SCALARS: [TypeId; 7] =
    [TypeId::I1, TypeId::I16, TypeId::I32, TypeId::I64, TypeId::HALF, TypeId::FLOAT, TypeId::DOUBLE];

pub(super) struct Importer<'a> {
    trace: &'a Trace,
    /// By library.
    imported: Vec<Imported>,
    /// By library, the functions and globals that the linked module still has.
    symbols: Vec<FxHashMap<Value, Value>>,
}

impl<'a> Importer<'a> {
    /// `unit` takes the place of every compile unit. `renamed` has each library's old and new names of files.
    pub fn new(trace: &'a Trace, renamed: &[Vec<(String, String)>], llvm: &mut llvm::Module, unit: MdId) -> Self {
        let count = trace.libraries.len();
        let (mut imported, mut symbols) = (vec![Imported::default(); count], vec![FxHashMap::default(); count]);
        for (library, module) in described(trace) {
            imported[library].extend(module.debug_compile_units().iter().map(|&own| (own, Some(unit))));
            let metadata = &module.llvm.metadata;
            for (old, new) in &renamed[library] {
                let spellings =
                    (0..metadata.count()).map(MdId::from_index).filter(|&id| metadata.as_str(id) == Some(old));
                imported[library].extend(spellings.map(|id| (id, Some(llvm.metadata.string(new)))));
            }
            symbols[library]
                .extend(trace.libraries[library].symbols.iter().filter(|symbol| !llvm.is_removed(*symbol.1)));
        }
        Importer { trace, imported, symbols }
    }

    pub fn source(&self, library: usize) -> Option<&'a llvm::Module> {
        self.trace.libraries[library].debug_module.as_ref().map(|module| &module.llvm)
    }

    pub fn node(&mut self, llvm: &mut llvm::Module, library: usize, node: MdId) -> Option<MdId> {
        let (source, symbols, constants) = (self.source(library)?, &self.symbols[library], &mut llvm.constants);
        let translate = |value| symbols.get(&value).copied().or_else(|| copy_scalar(source, value, constants));
        llvm.metadata.import(&source.metadata, node, &mut self.imported[library], translate)
    }

    /// The copy of `node`, if anything has needed one.
    pub fn known(&self, library: usize, node: MdId) -> Option<MdId> {
        *self.imported[library].get(&node)?
    }
}

/// The copy of a constant of `source`, if it is a number.
pub(super) fn copy_scalar(source: &llvm::Module, value: Value, constants: &mut Constants) -> Option<Value> {
    let id = value.as_constant()?;
    let ty = Some(source.constants.type_of(id)).filter(|ty| SCALARS.contains(ty))?;
    match source.constants.get(id) {
        Constant::Int(number) => Some(constants.int(ty, number)),
        Constant::Float(bits) => Some(constants.float_bits(ty, bits)),
        Constant::Undef => Some(constants.undef(ty)),
        _ => None,
    }
}
