//! The container itself: a header, a table of offsets, and parts named by four characters.

use crate::Error;
use crate::bytes::{Cursor, Put};
use crate::digest::container_digest;

const MAGIC: [u8; 4] = *b"DXBC";
/// Major 1, minor 0.
const FORMAT_VERSION: u32 = 1;
const HEADER_SIZE: usize = 32;
const PART_HEADER_SIZE: usize = 8;
const DIGEST: std::ops::Range<usize> = 4..20;

/// The four characters that name a part.
#[derive(Clone, Copy, PartialEq, Eq, Hash, derive_more::Debug, derive_more::Display)]
#[debug("{self}")]
#[display("{}", _0.escape_ascii())]
pub struct PartKind(pub [u8; 4]);

impl PartKind {
    /// The optional features that the shader needs.
    pub const FEATURES: Self = Self(*b"SFI0");
    pub const INPUT_SIGNATURE: Self = Self(*b"ISG1");
    pub const OUTPUT_SIGNATURE: Self = Self(*b"OSG1");
    pub const PATCH_SIGNATURE: Self = Self(*b"PSG1");
    /// What the runtime checks a pipeline state against.
    pub const PIPELINE_STATE: Self = Self(*b"PSV0");
    pub const ROOT_SIGNATURE: Self = Self(*b"RTS0");
    /// A library's functions, resources and subobjects.
    pub const RUNTIME_DATA: Self = Self(*b"RDAT");
    /// The compiler that made a library.
    pub const COMPILER_VERSION: Self = Self(*b"VERS");
    /// The module without code, for reflection.
    pub const REFLECTION: Self = Self(*b"STAT");
    pub const HASH: Self = Self(*b"HASH");
    pub const PROGRAM: Self = Self(*b"DXIL");
    /// The module with debug information.
    pub const DEBUG_PROGRAM: Self = Self(*b"ILDB");
    pub const DEBUG_NAME: Self = Self(*b"ILDN");
    pub const SOURCES: Self = Self(*b"SRCI");
    pub const PRIVATE: Self = Self(*b"PRIV");
    /// Those that [`crate::derived_parts`] may give.
    pub const DERIVED: [Self; 5] =
        [Self::FEATURES, Self::INPUT_SIGNATURE, Self::OUTPUT_SIGNATURE, Self::PATCH_SIGNATURE, Self::PIPELINE_STATE];
    /// The code of shader models 4 and 5.
    const LEGACY_PROGRAMS: [Self; 2] = [Self(*b"SHDR"), Self(*b"SHEX")];
}

/// One part of a container.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    pub kind: PartKind,
    pub data: &'a [u8],
    /// Where `data` starts in the file.
    pub offset: usize,
}

impl<'a> Part<'a> {
    /// Reads a part's header and contents.
    pub(crate) fn read(cursor: &mut Cursor<'a>) -> Result<Self, Error> {
        let (kind, size) = (PartKind(cursor.array("a part's name")?), cursor.word("a part's size")?);
        let data = cursor
            .take(size as usize, "a part")
            .map_err(|_| cursor.error(format!("the {kind} part runs past the end")))?;
        Ok(Part { kind, data: data.rest(), offset: data.offset() })
    }

    pub(crate) fn cursor(&self) -> Cursor<'a> {
        Cursor::new(self.data, self.offset)
    }
}

/// What a container's digest says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DigestState {
    /// All zeros: no validator has passed it.
    Unsigned,
    Valid,
    /// One of the two fixed patterns that tell recent runtimes not to check it.
    Bypassed,
    Wrong,
}

/// A parsed container, whose parts all lie within its bytes and apart from each other.
#[derive(Clone, Debug)]
pub struct Container<'a> {
    bytes: &'a [u8],
    parts: Vec<Part<'a>>,
}

impl<'a> Container<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut header = Cursor::new(bytes, 0);
        if !bytes.starts_with(&MAGIC) {
            return Err(header.error("not a DXIL container: it does not start with 'DXBC'"));
        }
        let [.., version, size, count] = header.words::<{ HEADER_SIZE / 4 }>("the container's header")?;
        if version & 0xFFFF != FORMAT_VERSION {
            return Err(header.at(DIGEST.end as u32).error(format!("unknown container version {}", version & 0xFFFF)));
        }
        let file = Cursor::new(bytes, 0).take(size as usize, "the container")?;
        let mut table = file.at(HEADER_SIZE as u32);
        let entries = table.records(count, 4, "the table of parts")?;
        let mut parts = Vec::new();
        let mut end = table.offset();
        for mut entry in entries {
            let mut part = file.at(entry.word("a part's offset")?);
            if part.offset() < end {
                return Err(part.error("a part overlaps what precedes it"));
            }
            parts.push(Part::read(&mut part)?);
            end = part.offset();
        }
        Ok(Container { bytes: file.rest(), parts })
    }

    pub fn parts(&self) -> &[Part<'a>] {
        &self.parts
    }

    /// The first part of this kind.
    pub fn part(&self, kind: PartKind) -> Option<Part<'a>> {
        self.parts.iter().copied().find(|part| part.kind == kind)
    }

    pub fn part_at(&self, index: usize) -> Result<Part<'a>, Error> {
        self.parts.get(index).copied().ok_or(Error::NoSuchIndex(index))
    }

    /// Like [`Self::part`], with an error that also tells of a container too old to have the part.
    pub fn require(&self, kind: PartKind) -> Result<Part<'a>, Error> {
        let is_legacy = || PartKind::LEGACY_PROGRAMS.iter().any(|&legacy| self.part(legacy).is_some());
        self.part(kind).ok_or_else(|| if is_legacy() { Error::LegacyBytecode } else { Error::MissingPart(kind) })
    }

    pub fn digest_state(&self) -> DigestState {
        match &self.bytes[DIGEST] {
            digest if digest == [0; 16] => DigestState::Unsigned,
            digest if digest == [1; 16] || digest == [2; 16] => DigestState::Bypassed,
            digest if digest == container_digest(&self.bytes[DIGEST.end..]) => DigestState::Valid,
            _ => DigestState::Wrong,
        }
    }
}

/// A container of `parts`, with its digest if `sign`, and zeros in its place otherwise.
pub fn assemble<'a>(parts: impl Iterator<Item = (PartKind, &'a [u8])> + Clone, sign: bool) -> Vec<u8> {
    let count = parts.clone().count();
    let mut offset = HEADER_SIZE + 4 * count;
    let size = offset + parts.clone().map(|(_, data)| PART_HEADER_SIZE + data.len()).sum::<usize>();
    let mut bytes = Vec::with_capacity(size);
    bytes.extend(MAGIC);
    bytes.put(&[0, 0, 0, 0, FORMAT_VERSION, size as u32, count as u32]);
    for (_, data) in parts.clone() {
        bytes.put(&[offset as u32]);
        offset += PART_HEADER_SIZE + data.len();
    }
    parts.for_each(|(kind, data)| put_part(&mut bytes, kind, data));
    if sign {
        let digest = container_digest(&bytes[DIGEST.end..]);
        bytes[DIGEST].copy_from_slice(&digest);
    }
    bytes
}

pub(crate) fn put_part(bytes: &mut Vec<u8>, kind: PartKind, data: &[u8]) {
    bytes.extend(kind.0);
    bytes.put(&[data.len() as u32]);
    bytes.extend_from_slice(data);
}
