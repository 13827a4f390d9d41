//! `DXIL`, `ILDB` and `STAT`: a module's bitcode behind a header that names its profile.

use hlslc_dxil::{Module, Profile, View};
use hlslc_llvm::bitcode;

use crate::bytes::Put;
use crate::{Container, Error, Part, PartKind};

const MAGIC: u32 = u32::from_le_bytes(*b"DXIL");
const HEADER_SIZE: usize = 24;
/// The bitcode's offset counts from the magic number, which two words precede.
const MAGIC_OFFSET: u32 = 8;
const KINDS: [PartKind; 3] = [PartKind::PROGRAM, PartKind::DEBUG_PROGRAM, PartKind::REFLECTION];

/// A profile as one word, the way headers and reflection give it.
pub fn version_word(profile: Profile) -> u32 {
    (profile.stage as u32) << 16 | u32::from(profile.model.major) << 4 | u32::from(profile.model.minor)
}

/// The contents of a part that holds `bitcode`.
pub fn write(profile: Profile, bitcode: &[u8]) -> Vec<u8> {
    let (size, dxil) = (HEADER_SIZE + bitcode.len(), profile.dxil_version());
    let mut part = Vec::with_capacity(size);
    part.put(&[version_word(profile), size as u32 / 4, MAGIC, u32::from(dxil.major) << 8 | u32::from(dxil.minor)]);
    part.put(&[HEADER_SIZE as u32 - MAGIC_OFFSET, bitcode.len() as u32]);
    part.extend_from_slice(bitcode);
    part
}

/// The contents of an `ILDB` part, whose metadata the module is left with.
pub fn write_debug(module: &mut Module) -> Vec<u8> {
    module.emit_view(View::Program);
    write(module.profile(), &bitcode::write(&module.llvm, &bitcode::WriteOptions::default()))
}

/// Whether `bytes` start as the contents of such a part do.
pub(crate) fn is_program(bytes: &[u8]) -> bool {
    bytes.get(MAGIC_OFFSET as usize..).is_some_and(|rest| rest.starts_with(&MAGIC.to_le_bytes()))
}

impl<'a> Part<'a> {
    /// The bitcode in a `DXIL`, `ILDB` or `STAT` part, and where it starts in the file.
    pub fn bitcode(&self) -> Result<(&'a [u8], usize), Error> {
        if !KINDS.contains(&self.kind) {
            return Err(Error::NotAProgram(self.kind));
        }
        let [_, _, magic, _, offset, size] = self.cursor().words("a program's header")?;
        if magic != MAGIC {
            return Err(self.cursor().at(MAGIC_OFFSET).error(format!("the {} part does not hold DXIL", self.kind)));
        }
        let bitcode = self.cursor().at(offset.saturating_add(MAGIC_OFFSET)).take(size as usize, "the bitcode")?;
        Ok((bitcode.rest(), bitcode.offset()))
    }

    /// The module in a `DXIL`, `ILDB` or `STAT` part, with its metadata loaded.
    pub fn module(&self) -> Result<Module, Error> {
        let (bitcode, offset) = self.bitcode()?;
        let llvm = bitcode::read(bitcode).map_err(|error| Error::Malformed {
            offset: offset + error.offset,
            message: format!("in the bitcode of the {} part: {}", self.kind, error.message),
        })?;
        Module::load(llvm).map_err(|error| Error::Metadata(self.kind, error))
    }
}

impl Container<'_> {
    /// The module of the `DXIL` part, with the root signature and subobjects that have parts of their own.
    pub fn module(&self) -> Result<Module, Error> {
        self.complete(self.require(PartKind::PROGRAM)?.module()?)
    }

    /// Like [`Self::module`], but with debug information if the container has it.
    pub fn fullest_module(&self) -> Result<Module, Error> {
        self.part(PartKind::DEBUG_PROGRAM).map_or_else(|| self.module(), |part| self.complete(part.module()?))
    }

    /// The module of the `STAT` part, unless there is none or it holds the statistics of old bytecode.
    pub fn reflection_module(&self) -> Result<Option<Module>, Error> {
        self.part(PartKind::REFLECTION).filter(|part| part.bitcode().is_ok()).map(|part| part.module()).transpose()
    }

    fn complete(&self, mut module: Module) -> Result<Module, Error> {
        if let Some(part) = self.part(PartKind::ROOT_SIGNATURE) {
            module.root_signature = Some(part.data.to_vec());
        }
        if let Some(part) = self.part(PartKind::RUNTIME_DATA).filter(|_| module.subobjects.is_empty()) {
            module.subobjects = super::runtime_data::RuntimeData::parse(part)?.subobjects()?;
        }
        Ok(module)
    }
}
