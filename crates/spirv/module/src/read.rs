//! Splits a binary module into its instructions.

use spirv::Op;

const HEADER_WORDS: usize = 5;

/// The bytes are not a SPIR-V module, or are cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the SPIR-V module is damaged")]
pub struct ReadError;

/// A module whose instructions all lie within it. Nothing else about it is checked.
#[derive(Clone, Debug)]
pub struct Binary {
    words: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub struct RawInstruction<'a> {
    pub opcode: u16,
    /// All that follow the first, with any type and result.
    pub words: &'a [u32],
}

impl RawInstruction<'_> {
    pub fn op(&self) -> Option<Op> {
        crate::op_of(self.opcode)
    }
}

impl Binary {
    /// Whether `bytes` start as a module does.
    pub fn has_magic(bytes: &[u8]) -> bool {
        bytes.starts_with(&spirv::MAGIC_NUMBER.to_le_bytes())
    }

    pub fn read(bytes: &[u8]) -> Result<Binary, ReadError> {
        let (words, rest) = bytes.as_chunks();
        let binary = Binary { words: words.iter().map(|&word| u32::from_le_bytes(word)).collect() };
        let len = HEADER_WORDS + binary.instructions().map(|it| 1 + it.words.len()).sum::<usize>();
        if Self::has_magic(bytes) && rest.is_empty() && len == words.len() { Ok(binary) } else { Err(ReadError) }
    }

    /// The magic number, the version, the generator, the bound of ids and the schema.
    pub fn header(&self) -> &[u32] {
        &self.words[..HEADER_WORDS]
    }

    pub fn instructions(&self) -> impl Iterator<Item = RawInstruction<'_>> {
        let mut rest = self.words.get(HEADER_WORDS..).unwrap_or_default();
        std::iter::from_fn(move || {
            let (&first, _) = rest.split_first()?;
            let (_, words) = rest.split_off(..(first >> 16) as usize)?.split_first()?;
            Some(RawInstruction { opcode: first as u16, words })
        })
    }
}

/// The literal string at the start of `words`, and the words after it.
pub fn read_string(words: &[u32]) -> (String, &[u32]) {
    let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).take_while(|&byte| byte != 0).collect();
    (String::from_utf8_lossy(&bytes).into_owned(), words.get(bytes.len() / 4 + 1..).unwrap_or_default())
}
