//! Internal to hlslc, with no stable interface: line tables, recorded sources and PDBs.
//!
//! Everything here works on finished code, from the source offset that each instruction carries. No earlier phase
//! knows that debug information was asked for, so asking cannot change the code.

mod definitions;
mod lines;
mod options;
mod package;
mod source_part;

use hlslc_dxil::{Module, Sources};
use hlslc_source::{SourceMap, Span};
use rustc_hash::FxHashSet;

pub use definitions::Definitions;
pub use options::{Argument, Level, Options};
pub use package::{Pdb, package};

/// What a module was compiled from.
pub struct Origin<'a> {
    pub files: &'a SourceMap,
    pub definitions: &'a Definitions,
    /// The macros of the command line, each as `NAME` or `NAME=value`.
    pub defines: &'a [String],
    pub options: &'a Options,
}

impl Origin<'_> {
    /// Gives `module` line tables and the sources. Its `dx.*` metadata should be emitted afterwards.
    pub fn describe(&self, module: &mut Module) {
        let unit = lines::add(&mut module.llvm, self);
        module.set_debug_compile_unit(unit);
        module.set_sources(&self.sources());
    }

    fn main_file(&self) -> &str {
        self.files.files().next().map_or("", |file| &file.name)
    }

    /// The name and text of each file, once, starting with the main one.
    fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        let mut seen = FxHashSet::default();
        // The macros of the command line have a file too, which nothing includes.
        let included = self.files.files().filter(|file| file.included_at != Span::NONE);
        self.files
            .files()
            .take(1)
            .chain(included)
            .map(|file| (&*file.name, file.text.as_str()))
            .filter(move |file| seen.insert(file.0))
    }

    fn sources(&self) -> Sources {
        let with_value = |define: &String| if define.contains('=') { define.clone() } else { format!("{define}=1") };
        Sources {
            files: self.texts().map(|(name, text)| (name.to_owned(), text.to_owned())).collect(),
            defines: self.defines.iter().map(with_value).collect(),
            main_file: self.main_file().to_owned(),
            arguments: self.options.arguments.iter().flat_map(Argument::words).collect(),
        }
    }
}
