//! Little-endian fields in byte strings. Reading never panics: it fails past the end.

use crate::Error;

/// Appends little-endian fields.
pub trait Put {
    fn put(&mut self, words: &[u32]);
    /// Pads with zeros to a multiple of four bytes.
    fn align(&mut self);
}

impl Put for Vec<u8> {
    fn put(&mut self, words: &[u32]) {
        self.extend(words.iter().flat_map(|word| word.to_le_bytes()));
    }

    fn align(&mut self) {
        self.resize(self.len().next_multiple_of(4), 0);
    }
}

/// A position in the container or in one of its parts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    /// The offset of `bytes` in the file.
    base: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], base: usize) -> Self {
        Cursor { bytes, position: 0, base }
    }

    /// The same bytes from `position` on.
    pub fn at(self, position: u32) -> Self {
        Cursor { position: position as usize, ..self }
    }

    pub fn offset(&self) -> usize {
        self.base.saturating_add(self.position)
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::Malformed { offset: self.offset(), message: message.into() }
    }

    /// A cursor over the next `len` bytes, which `what` names in an error.
    pub fn take(&mut self, len: usize, what: &str) -> Result<Cursor<'a>, Error> {
        let rest = self.rest();
        let bytes = rest
            .get(..len)
            .ok_or_else(|| self.error(format!("{what} needs {len} bytes, but {} are left", rest.len())))?;
        let taken = Cursor::new(bytes, self.offset());
        self.position = self.position.saturating_add(len);
        Ok(taken)
    }

    /// A cursor over each of `count` records, which take at least one byte each.
    pub fn records(
        &mut self,
        count: u32,
        stride: u32,
        what: &str,
    ) -> Result<impl Iterator<Item = Cursor<'a>> + use<'a>, Error> {
        let stride = stride.max(1) as usize;
        let all = self.take((count as usize).saturating_mul(stride), what)?;
        Ok(all
            .bytes
            .chunks(stride)
            .enumerate()
            .map(move |(index, bytes)| Cursor::new(bytes, all.base + index * stride)))
    }

    pub fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N], Error> {
        Ok(self.take(N, what)?.bytes.try_into().unwrap_or([0; N]))
    }

    pub fn word(&mut self, what: &str) -> Result<u32, Error> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub fn words<const N: usize>(&mut self, what: &str) -> Result<[u32; N], Error> {
        let (words, _) = self.take(N * 4, what)?.bytes.as_chunks();
        Ok(std::array::from_fn(|index| u32::from_le_bytes(words[index])))
    }

    /// The text up to the next zero byte.
    pub fn string(self) -> Result<&'a str, Error> {
        let text = std::ffi::CStr::from_bytes_until_nul(self.rest()).map_err(|_| self.error("a name has no end"))?;
        text.to_str().map_err(|_| self.error("a name is not UTF-8"))
    }
}
