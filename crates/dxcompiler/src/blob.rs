//! `IDxcBlob`, `IDxcBlobEncoding`, `IDxcBlobUtf8` and `IDxcBlobWide`.

use crate::com::{Class, Com, ENCODED_BLOB, Guid, Interface, Memory, Out};
use crate::status::Status;
use crate::text::{self, CodePage};

const BLOB: Guid = Guid::parse("8ba5fb08-5195-40e2-ac58-0d989c3a0102");
const UTF8_BLOB: Guid = Guid::parse("3da636c9-ba71-4024-a301-30cbf125305b");
const WIDE_BLOB: Guid = Guid::parse("a3f84eab-0faa-497e-a39c-ee6ed60b2d84");

pub struct Blob {
    memory: Memory,
    code_page: CodePage,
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

pub fn new(memory: Memory, code_page: CodePage) -> Com {
    Com::new(Blob { memory, code_page })
}

pub fn binary(bytes: impl Into<Vec<u8>>) -> Com {
    new(Memory::take(bytes.into()), CodePage::UNKNOWN)
}

pub fn utf8(text: &str) -> Com {
    string(&[text.as_bytes(), &[0]].concat(), CodePage::UTF8)
}

pub fn wide(text: &str) -> Com {
    string(&text::wide(text).into_iter().flat_map(|unit| unit.to_ne_bytes()).collect::<Vec<_>>(), CodePage::WIDE)
}

/// As in DXC, the size counts the NUL unless there is nothing else. Callers take a size of 0 for "no errors".
fn string(terminated: &[u8], code_page: CodePage) -> Com {
    new(Memory::copy(if terminated.len() > code_page.unit_size() { terminated } else { &[] }), code_page)
}

impl Blob {
    fn is_string_in(&self, code_page: CodePage) -> bool {
        let is_nul = |unit: &[u8]| unit.iter().all(|&byte| byte == 0);
        self.code_page == code_page && self.memory.bytes().rchunks(code_page.unit_size()).next().is_none_or(is_nul)
    }

    fn pointer(&self) -> *const u8 {
        self.memory.start()
    }

    fn size(&self) -> usize {
        self.memory.bytes().len()
    }

    fn encoding(&self, is_known: Out<i32>, code_page: Out<CodePage>) -> Status {
        is_known.set(i32::from(self.code_page != CodePage::UNKNOWN))?;
        code_page.set(self.code_page)
    }

    fn string_pointer(&self) -> *const u8 {
        static EMPTY: u32 = 0;
        if self.size() == 0 { (&raw const EMPTY).cast() } else { self.pointer() }
    }

    fn string_length(&self) -> usize {
        (self.size() / self.code_page.unit_size()).saturating_sub(1)
    }
}
