//! What a PDB or a container records of the compilation that made it.

use crate::parts::compiler_version::CompilerVersion;
use crate::parts::source_info::SourceInfo;
use crate::{Container, Error, PartKind, Put};

/// In `ILDN`, flags and a length come before the name.
const NAME_OFFSET: u32 = 4;

#[derive(Clone, Debug, Default)]
pub struct Provenance {
    pub sources: SourceInfo,
    /// The `HASH` part.
    pub hash: Option<Vec<u8>>,
    pub pdb_name: Option<String>,
    pub compiler: Option<CompilerVersion>,
    pub has_debug_module: bool,
}

/// What a PDB is called unless `-Fd` names it: the digest of the shader hash.
pub fn default_pdb_name(digest: &[u8]) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect::<String>() + ".pdb"
}

/// `ILDN`: sixteen bits of flags and sixteen of length, then the name with a terminator.
pub fn pdb_name_part(name: &str) -> Vec<u8> {
    let mut part = [&[0, 0], &(name.len() as u16).to_le_bytes(), name.as_bytes(), &[0]].concat();
    part.align();
    part
}

impl Container<'_> {
    pub fn pdb_name(&self) -> Result<Option<&str>, Error> {
        self.part(PartKind::DEBUG_NAME).map(|part| part.cursor().at(NAME_OFFSET).string()).transpose()
    }

    pub fn provenance(&self) -> Result<Provenance, Error> {
        Ok(Provenance {
            sources: self.sources()?,
            hash: self.part(PartKind::HASH).map(|part| part.data.to_vec()),
            pdb_name: self.pdb_name()?.map(str::to_owned),
            compiler: self.part(PartKind::COMPILER_VERSION).map(CompilerVersion::parse).transpose()?,
            has_debug_module: self.part(PartKind::DEBUG_PROGRAM).is_some(),
        })
    }

    /// From a part of their own, or else from the debug module.
    fn sources(&self) -> Result<SourceInfo, Error> {
        if let Some(part) = self.part(PartKind::SOURCES) {
            return SourceInfo::parse(part);
        }
        let module = self.part(PartKind::DEBUG_PROGRAM).map(|part| part.module()).transpose()?;
        let mut sources = module.and_then(|module| module.sources()).unwrap_or_default();
        sources.files.retain(|(name, _)| !name.is_empty());
        sources.files.sort_by_key(|(name, _)| *name != sources.main_file);
        Ok(SourceInfo { files: sources.files, arguments: pairs(sources.arguments) })
    }
}

/// A module has each flag with a dash, and its value as the next word.
fn pairs(words: Vec<String>) -> Vec<(String, String)> {
    let mut words = words.into_iter().peekable();
    let pair = || {
        let word = words.next()?;
        Some(match word.strip_prefix('-') {
            Some(flag) => (flag.to_owned(), words.next_if(|value| !value.starts_with('-')).unwrap_or_default()),
            None => (String::new(), word),
        })
    };
    std::iter::from_fn(pair).collect()
}
