//! Internal to hlslc, with no stable interface: debug information, recorded sources and PDBs.
//!
//! Everything here works on a copy of finished code, from the source offset that each instruction carries and from a
//! [`Trace`] that was kept beside the code. No decision about the code depends on either.

mod calls;
mod describer;
mod dwarf;
mod globals;
mod layout;
mod lines;
mod linked;
mod nodes;
mod options;
mod package;
mod scopes;
mod types;
mod variables;

use hlslc_dxil::{Module, Sources};
use hlslc_hl::outline::Outline;
use hlslc_llvm::{self as llvm, MdId};
use hlslc_source::SourceMap;
use hlslc_walk::trace::Trace;
use rustc_hash::FxHashSet;

pub use linked::Linked;
pub use options::{Argument, Level, Options};
pub use package::{Pdb, package};

/// How the code of a module came from its source.
pub struct Code<'a> {
    pub outline: &'a Outline,
    pub source: &'a hlslc_hl::Module,
    pub trace: &'a Trace,
}

/// What a module was made from.
pub trait Origin {
    fn options(&self) -> &Options;

    /// The main file comes first.
    fn sources(&self) -> Sources;

    /// Gives the code its locations and variables, if it was traced, and returns the compile unit.
    fn add_nodes(&self, llvm: &mut llvm::Module) -> Option<MdId>;

    /// Gives `module` its debug nodes and `sources`, if the code was traced. Its `dx.*` metadata should be emitted afterwards.
    fn describe(&self, module: &mut Module, sources: &Sources) {
        if let Some(unit) = self.add_nodes(&mut module.llvm) {
            module.set_debug_compile_unit(unit);
            module.set_sources(sources);
        }
    }
}

/// What a module was compiled from.
pub struct Compiled<'a> {
    pub files: &'a SourceMap,
    /// Only at [`Level::Lines`].
    pub code: Option<Code<'a>>,
    /// The macros of the command line, each as `NAME` or `NAME=value`.
    pub defines: &'a [String],
    pub options: &'a Options,
}

impl Compiled<'_> {
    fn main_file(&self) -> &str {
        self.files.files().next().map_or("", |file| &file.name)
    }

    /// The name and text of each file, once, starting with the main one.
    fn texts(&self) -> Vec<(String, String)> {
        let mut seen = FxHashSet::default();
        let distinct = self.files.written_files().filter(|file| seen.insert(&*file.name));
        distinct.map(|file| (file.name.to_string(), file.text.to_string())).collect()
    }
}

impl Origin for Compiled<'_> {
    fn options(&self) -> &Options {
        self.options
    }

    fn add_nodes(&self, llvm: &mut llvm::Module) -> Option<MdId> {
        self.code.as_ref().map(|code| describer::describe(llvm, self, code))
    }

    fn sources(&self) -> Sources {
        let with_value = |define: &String| if define.contains('=') { define.clone() } else { format!("{define}=1") };
        Sources {
            files: self.texts(),
            defines: self.defines.iter().map(with_value).collect(),
            main_file: self.main_file().to_owned(),
            arguments: self.options.arguments.iter().flat_map(Argument::words).collect(),
        }
    }
}
