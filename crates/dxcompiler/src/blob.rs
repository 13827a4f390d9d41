//! `IDxcBlob`, `IDxcBlobEncoding`, `IDxcBlobUtf8` and `IDxcBlobWide`.

use crate::com::{AnyBlob, Class, Com, ENCODED_BLOB, Guid, Interface, Memory, Out, platform};
use crate::status::{Fallible, Status};
use crate::text::CodePage;

pub const BLOB: Guid = Guid::parse("8ba5fb08-5195-40e2-ac58-0d989c3a0102");
pub const UTF8_BLOB: Guid = Guid::parse("3da636c9-ba71-4024-a301-30cbf125305b");
const WIDE_BLOB: Guid = Guid::parse("a3f84eab-0faa-497e-a39c-ee6ed60b2d84");

pub struct Blob {
    memory: Memory,
    /// What the maker stated, which may be [`CodePage::UNKNOWN`].
    code_page: Option<CodePage>,
}

impl Class for Blob {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [BLOB, ENCODED_BLOB, UTF8_BLOB, WIDE_BLOB],
        [Self::pointer, Self::size, Self::encoding, Self::string_pointer, Self::string_length],
    )];

    fn offers(&self, id: Guid) -> bool {
        match id {
            UTF8_BLOB => self.is_string_in(CodePage::UTF8),
            WIDE_BLOB => self.is_string_in(CodePage::WIDE),
            _ => true,
        }
    }
}

/// As in DXC, a stated code page makes a byte-order mark redundant, and the empty string has no bytes. Callers take a
/// size of 0 for "no errors".
pub fn new(memory: Memory, code_page: Option<CodePage>) -> Com {
    let page = code_page.unwrap_or(CodePage::UNKNOWN);
    let text = page.without_mark(memory.bytes());
    let length = if page.terminator() == Some(text) { 0 } else { text.len() };
    Com::new(Blob { memory: memory.into_last(length), code_page })
}

pub fn binary(bytes: impl Into<Vec<u8>>) -> Com {
    new(Memory::take(bytes.into()), None)
}

/// A copy, which in UTF-8 or wide characters gets a NUL unless it has one.
pub fn copy(bytes: &[u8], code_page: CodePage) -> Com {
    let missing = code_page.terminator().filter(|_| code_page.string_in(bytes).is_none()).unwrap_or_default();
    new(Memory::take([bytes, missing].concat()), Some(code_page))
}

/// `code_page` is UTF-8 or wide.
pub fn string(text: &str, code_page: CodePage) -> Com {
    copy(&code_page.encode(text), code_page)
}

pub fn utf8(text: &str) -> Com {
    string(text, CodePage::UTF8)
}

/// As [`utf8`], without a copy.
pub fn long_utf8(text: String) -> Com {
    new(Memory::take((text + "\0").into_bytes()), Some(CodePage::UTF8))
}

pub fn wide(text: &str) -> Com {
    string(text, CodePage::WIDE)
}

/// The text of `source` as a string in UTF-8 or wide characters, which may be `source` itself.
pub fn converted(source: &AnyBlob, target: CodePage) -> Fallible<Com> {
    source.query(if target == CodePage::UTF8 { UTF8_BLOB } else { WIDE_BLOB }).or_else(|_| {
        match source.code_page().of(source.bytes(), CodePage::UNKNOWN) {
            page if page == target => Ok(copy(source.bytes(), target)),
            page => match page.decode(source.bytes())? {
                (text, false) => Ok(string(&text, target)),
                (_, true) => Err(platform::UNTRANSLATABLE),
            },
        }
    })
}

impl Blob {
    fn is_string_in(&self, code_page: CodePage) -> bool {
        self.code_page == Some(code_page) && code_page.string_in(self.memory.bytes()).is_some()
    }

    fn pointer(&self) -> *const u8 {
        self.memory.start()
    }

    fn size(&self) -> usize {
        self.memory.bytes().len()
    }

    fn encoding(&self, is_known: Out<platform::Bool>, code_page: Out<CodePage>) -> Status {
        is_known.set(self.code_page.is_some().into())?;
        code_page.set(self.code_page.unwrap_or(CodePage::UNKNOWN))
    }

    fn string_pointer(&self) -> *const u8 {
        static EMPTY: u32 = 0;
        if self.size() == 0 { (&raw const EMPTY).cast() } else { self.pointer() }
    }

    fn string_length(&self) -> usize {
        let unit_size = self.code_page.and_then(CodePage::terminator).map_or(1, <[u8]>::len);
        (self.size() / unit_size).saturating_sub(1)
    }
}
