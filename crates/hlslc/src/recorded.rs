//! `-recompile`: compiles the sources that debug information has recorded.

use std::io;

use hlslc_container::{Container, PartKind, unwrap_as};

use crate::inspect::{self, BITCODE_MAGIC, Error};
use crate::{Compilation, FileProvider, Options};

/// The sources and the arguments of a compilation.
pub struct Recorded {
    /// Names and texts, the main file first. Never empty.
    files: Vec<(String, String)>,
    /// The words of the command line.
    pub arguments: Vec<String>,
}

impl Recorded {
    /// Reads a container, a PDB, or a debug module with or without its program header.
    pub fn read(bytes: &[u8]) -> Result<Recorded, Error> {
        let recorded = inspect::without_panics(|| {
            if bytes.starts_with(BITCODE_MAGIC) {
                let mut sources = inspect::bare_module(bytes)?.sources().unwrap_or_default();
                sources.files.sort_by_key(|(name, _)| *name != sources.main_file);
                return Ok(Recorded { files: sources.files, arguments: sources.arguments });
            }
            let bytes = unwrap_as(bytes, PartKind::DEBUG_PROGRAM)?;
            let sources = inspect::intact(&Container::parse(&bytes)?)?.provenance()?.sources;
            let arguments = sources.arguments.into_iter().map(|(name, value)| hlslc_debug::Argument { name, value });
            Ok(Recorded { files: sources.files, arguments: arguments.flat_map(|argument| argument.words()).collect() })
        })?;
        if recorded.arguments.iter().any(|word| word == "-link") {
            return Err(Error::new("it was linked; compile its libraries again, and link those"));
        }
        match recorded.files.first().is_some_and(|(name, _)| !name.is_empty()) {
            true => Ok(recorded),
            false => Err(Error::new("it records no sources; give a PDB, or a container made with -Zi -Qembed_debug")),
        }
    }

    /// No other file than the recorded ones is read.
    pub fn compile(&self, options: &Options) -> Compilation {
        let (name, text) = &self.files[0];
        crate::compile(name, text.clone().into_bytes(), options, self)
    }
}

impl FileProvider for Recorded {
    /// Each file is recorded once, under one of the names that it was included by.
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let find = |spell: fn(&str) -> String| {
            let wanted = spell(path);
            self.files.iter().find(|(name, _)| spell(name) == wanted)
        };
        let found = find(hlslc_preprocess::normalize).or_else(|| find(hlslc_preprocess::caseless));
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.clone().into_bytes())
    }
}
