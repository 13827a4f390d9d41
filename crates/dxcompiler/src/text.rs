//! Code pages and wide strings.

use std::borrow::Cow;

use encoding_rs::{UTF_8, WINDOWS_1252};
use widestring::{U32Str, WideString};

use crate::com::platform::WideChar;
use crate::status::{Failure, Fallible};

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

    /// The bytes after this code page's byte-order mark, or all of them.
    pub fn without_mark(self, bytes: &[u8]) -> &[u8] {
        bytes.strip_prefix(self.byte_order_mark()).unwrap_or(bytes)
    }

    /// This code page if it is known, or else the one that a byte-order mark announces, or else `default`.
    pub fn of(self, bytes: &[u8], default: Self) -> Self {
        let mut marked = [Self::UTF8, Self::UTF32, Self::UTF16].into_iter();
        let announced = || marked.find(|page| bytes.starts_with(page.byte_order_mark())).unwrap_or(default);
        Some(self).filter(|&page| page != Self::UNKNOWN).unwrap_or_else(announced)
    }

    /// The text, and whether a character had to be replaced. Line ends and NULs stay.
    pub fn decode(self, bytes: &[u8]) -> Fallible<(Cow<'_, str>, bool)> {
        let bytes = self.without_mark(bytes);
        let encoding = match self {
            Self::UTF32 => {
                let (units, rest) = bytes.as_chunks();
                let units: Vec<_> = units.iter().copied().map(u32::from_le_bytes).collect();
                let text = U32Str::from_slice(&units);
                return Ok((text.to_string_lossy().into(), !rest.is_empty() || text.chars().any(|it| it.is_err())));
            }
            // As for a source. DXC asks the system, and so reads the same bytes otherwise on each machine.
            Self::UNKNOWN if str::from_utf8(bytes).is_ok() => UTF_8,
            Self::UNKNOWN => WINDOWS_1252,
            _ => u16::try_from(self.0).ok().and_then(codepage::to_encoding).ok_or(Failure::INVALID_ARGUMENT)?,
        };
        Ok(encoding.decode_without_bom_handling(bytes))
    }

    /// The text as the compiler takes a file, which tells Unicode from the rest by itself.
    pub fn as_file(self, bytes: &[u8], default: Self) -> Vec<u8> {
        match self.of(bytes, default) {
            Self::UNKNOWN | Self::UTF8 => bytes.to_vec(),
            page => page.decode(bytes).map_or_else(|_| bytes.to_vec(), |(text, _)| text.into_owned().into_bytes()),
        }
    }

    /// The NUL that ends a string, for the two code pages in which a blob can be one.
    pub fn terminator(self) -> Option<&'static [u8]> {
        match self {
            Self::UTF8 => Some(&[0]),
            Self::WIDE => Some(&[0; size_of::<WideChar>()]),
            _ => None,
        }
    }

    /// The bytes before the NUL, if `bytes` are a string. No bytes at all are the empty one.
    pub fn string_in(self, bytes: &[u8]) -> Option<&[u8]> {
        let nul = self.terminator().filter(|nul| bytes.len().is_multiple_of(nul.len()))?;
        if bytes.is_empty() { Some(bytes) } else { bytes.strip_suffix(nul) }
    }

    /// The bytes of `text` in UTF-8, or in wide characters if this is their code page.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        let wide = || WideString::from_str(text).into_vec().into_iter().flat_map(WideChar::to_ne_bytes).collect();
        if self == Self::WIDE { wide() } else { text.as_bytes().into() }
    }
}

/// The text in wide characters, with a NUL.
pub fn wide(text: &str) -> Vec<WideChar> {
    [WideString::from_str(text).as_slice(), &[0]].concat()
}
