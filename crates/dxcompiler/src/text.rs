//! Code pages and wide strings.

use crate::com::platform::{self, WideChar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct CodePage(u32);

impl CodePage {
    /// `DXC_CP_ACP`: the contents tell, if they are text at all.
    pub const UNKNOWN: Self = Self(0);
    pub const UTF8: Self = Self(65001);
    const UTF16: Self = Self(1200);
    const UTF32: Self = Self(12000);
    pub const WIDE: Self = if size_of::<WideChar>() == size_of::<u16>() { Self::UTF16 } else { Self::UTF32 };

    fn byte_order_mark(self) -> &'static [u8] {
        match self {
            Self::UTF8 => b"\xEF\xBB\xBF",
            Self::UTF16 => b"\xFF\xFE",
            Self::UTF32 => b"\xFF\xFE\0\0",
            _ => b"",
        }
    }

    /// The code page that a byte-order mark announces.
    pub fn announced_by(bytes: &[u8]) -> Self {
        let mut marked = [Self::UTF8, Self::UTF32, Self::UTF16].into_iter();
        marked.find(|page| bytes.starts_with(page.byte_order_mark())).unwrap_or(Self::UNKNOWN)
    }

    /// The text as a file would hold it, which is how the compiler learns an encoding.
    pub fn as_file(self, bytes: &[u8]) -> Vec<u8> {
        let mark = self.byte_order_mark();
        [mark, bytes.strip_prefix(mark).unwrap_or(bytes)].concat()
    }

    /// The bytes in one unit of text.
    pub fn unit_size(self) -> usize {
        if self == Self::WIDE { size_of::<WideChar>() } else { 1 }
    }
}

/// The text in wide characters, with a NUL.
pub fn wide(text: &str) -> Vec<WideChar> {
    platform::widen(text).chain([0]).collect()
}
