//! Turns files as editors save them into text whose lines end in LF or CRLF.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or UTF-32 with a byte-order mark, UTF-8 without one, or else a legacy code page.
pub fn decode(mut bytes: Vec<u8>) -> String {
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, 0, 0, rest @ ..] => decode_utf32(rest, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, rest @ ..] => decode_utf32(rest, u32::from_be_bytes),
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, UTF_16LE),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, UTF_16BE),
        _ => {
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..'\u{feff}'.len_utf8());
            }
            String::from_utf8(bytes).unwrap_or_else(|error| decode_legacy(error.as_bytes()))
        }
    };
    // DOS editors end a file with Ctrl-Z, and some tools with a NUL.
    text.truncate(text.trim_end_matches(['\0', '\x1a']).len());
    if has_lone_carriage_return(text.as_bytes()) {
        text = with_line_feeds(&text);
    }
    text
}

/// A line ends in CR, in LF, or in both in either order.
fn with_line_feeds(mut text: &str) -> String {
    let mut lines = String::with_capacity(text.len());
    while let Some(end) = text.find(['\r', '\n']) {
        lines.extend([&text[..end], "\n"]);
        let is_pair = ["\r\n", "\n\r"].iter().any(|pair| text[end..].starts_with(pair));
        text = &text[end + if is_pair { 2 } else { 1 }..];
    }
    lines + text
}

/// Looks at every pair, as that takes vector instructions and no branch for each line.
fn has_lone_carriage_return(bytes: &[u8]) -> bool {
    let Some(first) = crate::search::find_byte(b'\r', bytes) else { return false };
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    pairs.fold(bytes.ends_with(b"\r"), |found, (&byte, &next)| found | ((byte == b'\r') & (next != b'\n')))
}

/// Half a unit at the end, such as a Ctrl-Z that a tool has appended, is dropped.
fn decode_utf16(bytes: &[u8], encoding: &'static Encoding) -> String {
    encoding.decode_without_bom_handling(bytes.as_chunks::<2>().0.as_flattened()).0.into_owned()
}

fn decode_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    widestring::decode_utf32_lossy(bytes.as_chunks().0.iter().copied().map(unit)).collect()
}

/// Which code page it is cannot be known, and matters little: such text is only valid in comments and strings.
fn decode_legacy(bytes: &[u8]) -> String {
    let text = WINDOWS_1252.decode_without_bom_handling(bytes).0;
    let previous = std::iter::once(' ').chain(text.chars());
    // In Shift-JIS and GBK such a backslash is the second half of a character, and must not continue a comment.
    let mended = |(previous, next): (char, char)| match next {
        '\\' if !previous.is_ascii() => char::REPLACEMENT_CHARACTER,
        _ => next,
    };
    previous.zip(text.chars()).map(mended).collect()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn byte_order_marks_choose_the_encoding() {
        assert_eq!(decode(b"\xEF\xBB\xBFa".to_vec()), "a");
        assert_eq!(decode(b"\xFF\xFEa\0\xE9\0".to_vec()), "aé");
        assert_eq!(decode(b"\xFE\xFF\0a\x1a".to_vec()), "a");
        assert_eq!(decode(b"\xFF\xFE\0\0a\0\0\0".to_vec()), "a");
    }

    #[test]
    fn lone_carriage_returns_end_lines() {
        assert_eq!(decode(b"a\rb\r\nc\0".to_vec()), "a\nb\nc");
        assert_eq!(decode(b"a\\\n\rb\n\r\n\rc\r\n\r\nd".to_vec()), "a\\\nb\n\nc\n\nd");
    }

    #[test]
    fn legacy_bytes_are_kept_apart_from_code() {
        assert_eq!(decode(b"\x93a\x94".to_vec()), "“a”");
        assert!(!decode(b"// \x95\x5C\nx".to_vec()).contains('\\'));
    }
}
