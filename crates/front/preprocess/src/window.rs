//! Finds the tokens of 64 bytes at once, as bit masks.
//!
//! A byte-by-byte lexer spends its time on mispredicted branches: where a blank or a name ends, and which kind of token
//! comes next. Here a name, an integer and a lone punctuator all take the same path. Anything else is only recognised
//! as not being one of those, and is left to the lexer proper.

use hlslc_source::{Interner, Symbol};

use crate::token::{AFTER_SPACE, STARTS_LINE, Token, TokenKind};

const WIDTH: usize = u64::BITS as usize;
/// A name is read as a whole block of bytes, wherever it ends.
const PADDED_WIDTH: usize = WIDTH + Interner::SHORT_BYTES;

/// What can follow a simple token to make it part of something longer. A byte of each [`Start`] and of each of
/// [`FOLLOWERS`] is a set of these.
const EQUALS_SIGN: u8 = 1;
const OPERATOR: u8 = 1 << 1;
const DIGIT: u8 = 1 << 2;
/// A fraction or the sign of an exponent.
const REST_OF_NUMBER: u8 = 1 << 3;
/// A continued line, or an unusual character of a name.
const ODDITY: u8 = 1 << 4;
const ANYTHING: u8 = 1 << 5;

/// The simple token that a byte starts.
#[derive(Clone, Copy)]
struct Start {
    kind: TokenKind,
    is_spoiled_by: u8,
}

static STARTS: [Start; 256] = {
    let mut starts = [Start { kind: TokenKind::Unknown, is_spoiled_by: ANYTHING }; 256];
    let mut index = 0;
    while index < starts.len() {
        match index as u8 {
            b'0'..=b'9' => starts[index] = Start { kind: TokenKind::Number, is_spoiled_by: REST_OF_NUMBER | ODDITY },
            byte if is_word(byte) => starts[index] = Start { kind: TokenKind::Identifier, is_spoiled_by: ODDITY },
            _ => {}
        }
        index += 1;
    }
    index = 0;
    while index < TokenKind::PUNCTUATORS.len() {
        if let (kind, &[byte]) = (TokenKind::PUNCTUATORS[index].0, TokenKind::PUNCTUATORS[index].1.as_bytes()) {
            let is_spoiled_by = match byte {
                b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' => 0,
                b'.' => DIGIT | OPERATOR | ODDITY,
                b'=' | b'*' | b'%' | b'^' | b'!' | b'~' | b'?' => EQUALS_SIGN | ODDITY,
                _ => EQUALS_SIGN | OPERATOR | ODDITY,
            };
            starts[byte as usize] = Start { kind, is_spoiled_by };
        }
        index += 1;
    }
    starts
};

static FOLLOWERS: [u8; 256] = {
    let mut followers = [ANYTHING; 256];
    let mut index = 0;
    while index < followers.len() {
        followers[index] |= match index as u8 {
            b'=' => EQUALS_SIGN,
            b'.' | b'+' | b'-' | b'#' => OPERATOR | REST_OF_NUMBER,
            b'&' | b'|' | b'<' | b'>' | b':' | b'/' | b'*' => OPERATOR,
            b'0'..=b'9' => DIGIT,
            b'\\' | b'$' | 0x80.. => ODDITY,
            _ => 0,
        };
        index += 1;
    }
    followers
};

#[inline(always)]
const fn is_word(byte: u8) -> bool {
    ((byte | 0x20).wrapping_sub(b'a') < 26) | (byte.wrapping_sub(b'0') < 10) | (byte == b'_')
}

/// A bit for each byte that passes `test`, in a form that compilers turn into vector instructions.
#[inline(always)]
fn mask(bytes: &[u8; WIDTH], test: impl Fn(u8) -> bool) -> u64 {
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let mut passed = [0; WIDTH];
    for (passed, &byte) in passed.iter_mut().zip(bytes) {
        *passed = u8::from(test(byte));
    }
    let (eights, _) = passed.as_chunks::<8>();
    eights
        .iter()
        .rev()
        .fold(0, |mask, &eight| mask << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER_LOW_BITS) >> 56)
}

/// Bytes of which the first is not inside a token.
pub(crate) struct Window<'a> {
    bytes: &'a [u8; PADDED_WIDTH],
    /// The offset of the first byte.
    base: u32,
    words: u64,
    after_blanks: u64,
    after_line_breaks: u64,
    /// The bytes at which a token that is still to be read may start.
    starts: u64,
    /// The bytes before which a simple token ends.
    ends: u64,
    /// The end of the last token that was read.
    pub index: usize,
}

/// Why [`Window::copy_known`] stopped.
pub(crate) enum Stop {
    /// It read this token, which is not plain or else lacks the symbol that its spelling is still to get.
    Read { token: Token, lacks_symbol: bool },
    /// Next is a comment, or a token that is not simple.
    Other,
    /// Nothing more is known to end in the window.
    Edge,
}

impl<'a> Window<'a> {
    /// `flags` are those of the first token so far.
    #[inline(always)]
    pub fn new(text: &'a [u8], base: u32, flags: u8) -> Option<Self> {
        let (bytes, visible) = (text.first_chunk()?, text.first_chunk()?);
        let words = mask(visible, is_word);
        let line_breaks = mask(visible, |byte| byte == b'\n');
        let blanks = mask(visible, |byte| (byte == b' ') | (byte == b'\t') | (byte == b'\r')) | line_breaks;
        let ends = !(words & words << 1);
        let starts = ends & !blanks;
        let first_if = |flag: u8| if flags & flag == 0 { 0 } else { starts & starts.wrapping_neg() };
        // The carry runs from a line break to the end of the blanks around it.
        let after_line_breaks = blanks.wrapping_add(line_breaks) & !blanks | first_if(STARTS_LINE);
        let after_blanks = blanks << 1 | first_if(AFTER_SPACE);
        Some(Window { bytes, base, words, after_blanks, after_line_breaks, starts, ends, index: 0 })
    }

    /// Appends simple tokens for as long as they are plain and their spellings have symbols.
    #[inline(never)]
    pub fn copy_known(&mut self, names: &Interner, into: &mut Vec<Token>, is_plain: impl Fn(Token) -> bool) -> Stop {
        let Window { bytes, base, words, after_blanks, after_line_breaks, mut starts, ends, mut index } = *self;
        let mut tokens = std::mem::take(into);
        let stop = loop {
            let later_ends = ends & !(starts ^ starts.wrapping_sub(1));
            if later_ends == 0 {
                break Stop::Edge;
            }
            let (start, end) = (starts.trailing_zeros() as usize % WIDTH, later_ends.trailing_zeros() as usize % WIDTH);
            let Start { kind, is_spoiled_by } = STARTS[usize::from(bytes[start])];
            if is_spoiled_by & FOLLOWERS[usize::from(bytes[end])] != 0 {
                break Stop::Other;
            }
            (starts, index) = (starts & (starts - 1), end);
            let bit = |mask: u64| (mask >> start) as u8 & 1;
            let flags = (bit(after_blanks) * AFTER_SPACE) | (bit(after_line_breaks) * STARTS_LINE);
            // A punctuator is spelled by no bytes, which are the empty symbol.
            let spelled = std::hint::select_unpredictable(bit(words) != 0, end - start, 0);
            let symbol = bytes[start..].first_chunk().and_then(|padded| names.find_short(padded, spelled));
            let (extent, start) = ((end - start) as u16, base + start as u32);
            let token = Token { kind, flags, extent, start, symbol: symbol.unwrap_or(Symbol::EMPTY) };
            if symbol.is_none() || !is_plain(token) {
                break Stop::Read { token, lacks_symbol: symbol.is_none() };
            }
            tokens.push(token);
        };
        (*into, self.starts, self.index) = (tokens, starts, index);
        stop
    }

    /// Goes on at `index`, after a token that the lexer proper has read, if that is within the window.
    #[inline(always)]
    pub fn resume_at(&mut self, index: usize) -> bool {
        let is_within = index < WIDTH && (self.ends >> index) & 1 != 0;
        if is_within {
            (self.starts, self.index) = (self.starts & u64::MAX << index, index);
        }
        is_within
    }
}

#[cfg(test)]
mod tests {
    use hlslc_source::Interner;

    use crate::lexer::Cursor;
    use crate::token::{Token, TokenKind};

    #[test]
    fn windows_find_what_logos_finds_token_by_token() {
        let others = [
            "a", "e", "x1", "0", "0x", "p", "INF", "12", "_", "$", "é", " ", "  \t", "\n", "\r\n", "\\\n", "\"", "'",
            "@", "\0",
        ];
        let long = ["a_name_that_is_long_enough_to_be_hashed", "                                   "];
        let pieces: Vec<_> =
            TokenKind::PUNCTUATORS.iter().map(|row| row.1).chain(others.repeat(4)).chain(long).collect();
        let mut state = 1u32;
        let mut piece = || {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            pieces[(state >> 16) as usize % pieces.len()]
        };
        let essence = |token: &Token| (token.kind, token.flags, token.extent, token.start, token.symbol);
        for _ in 0..2000 {
            let text: String = std::iter::repeat_with(&mut piece).take(150).collect();
            let (mut names, mut copied) = (Interner::default(), Vec::new());
            let (mut fast, mut slow) = (Cursor::new(1), Cursor::new(1));
            fast.copy_while(&text, &mut names, &mut copied, |token| token.kind != TokenKind::End);
            copied.push(fast.next(&text, &mut names));
            for token in &copied {
                assert_eq!(essence(token), essence(&slow.next(&text, &mut names)), "in {text:?}");
            }
            assert_eq!(fast.open_comment, slow.open_comment);
        }
    }
}
