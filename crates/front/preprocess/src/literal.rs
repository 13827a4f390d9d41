//! The values of number, character and string tokens.

/// An integer as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer {
    pub value: u64,
    pub is_decimal: bool,
    pub is_unsigned: bool,
    /// How many times `l` is in the suffix.
    pub longs: u8,
}

/// Whether the spelling of a number token starts with `0x`.
pub fn is_hexadecimal(spelling: &str) -> bool {
    matches!(spelling.as_bytes(), [b'0', b'x' | b'X', ..])
}

/// Whether the spelling of a number token is that of a floating-point number.
pub fn is_float(spelling: &str) -> bool {
    let exponent = if is_hexadecimal(spelling) { b'p' } else { b'e' };
    spelling.bytes().any(|byte| byte == b'.' || byte.to_ascii_lowercase() == exponent)
}

/// Reads a number token that is not a float, or says what is wrong with it.
pub fn integer(spelling: &str) -> Result<Integer, String> {
    if let [digit @ b'0'..=b'9'] = spelling.as_bytes() {
        return Ok(Integer { value: (digit - b'0').into(), is_decimal: true, is_unsigned: false, longs: 0 });
    }
    let (radix, rest) = match spelling.as_bytes() {
        [b'0', b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => (16, &spelling[2..]),
        [b'0', b'b' | b'B', b'0' | b'1', ..] => (2, &spelling[2..]),
        [b'0', b'0'..=b'9', ..] => (8, spelling),
        _ => (10, spelling),
    };
    let digit_count = rest.chars().take_while(|digit| digit.is_digit(radix.max(10))).count();
    let (digits, suffix) = rest.split_at(digit_count);
    let signed_suffix = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    let longs = match signed_suffix.unwrap_or(suffix) {
        "" => 0,
        "l" | "L" => 1,
        "ll" | "LL" => 2,
        _ if radix == 16 && suffix.starts_with(['+', '-']) => {
            return Err(format!("invalid suffix '{suffix}' on integer constant; put a space after '0x{digits}'"));
        }
        _ => return Err(format!("invalid suffix '{suffix}' on integer constant")),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|_| match digits.chars().find(|c| !c.is_digit(radix)) {
        Some(digit) => format!("invalid digit '{digit}' in {} constant", if radix == 8 { "octal" } else { "binary" }),
        None => "integer literal is too large to be represented in any integer type".to_owned(),
    })?;
    Ok(Integer { value, is_decimal: radix == 10, is_unsigned: signed_suffix.is_some(), longs })
}

/// The text between the quotes of a string or character token, with its escapes resolved.
pub fn unescape(spelling: &str) -> String {
    let mut text = String::with_capacity(spelling.len());
    let mut rest = &spelling[1..spelling.len() - 1];
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let (character, length) = escaped_character(escape);
        text.push(character);
        rest = &escape[length..];
    }
    text + rest
}

/// The character that the text after a backslash starts with, and how many bytes spell it.
fn escaped_character(escape: &str) -> (char, usize) {
    let numeric = |skip: usize, radix: u32, most: usize| {
        let digits = escape[skip..].chars().take(most).map_while(|digit| digit.to_digit(radix));
        let (code, count) = digits.fold((0, 0), |(code, count), digit| (code * radix + digit, count + 1));
        (char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER), skip + count)
    };
    match escape.chars().next() {
        None => ('\\', 0),
        Some('0'..='7') => numeric(0, 8, 3),
        Some('x') => numeric(1, 16, 8),
        Some('u') => numeric(1, 16, 4),
        Some('U') => numeric(1, 16, 8),
        Some('a') => ('\x07', 1),
        Some('b') => ('\x08', 1),
        Some('f') => ('\x0c', 1),
        Some('n') => ('\n', 1),
        Some('r') => ('\r', 1),
        Some('t') => ('\t', 1),
        Some('v') => ('\x0b', 1),
        Some(other) => (other, other.len_utf8()),
    }
}

/// The value of a character token, if it holds exactly one character. A byte is signed, as in C.
pub fn character(spelling: &str) -> Option<i32> {
    let character = unescape(spelling).parse::<char>().ok()?;
    Some(u8::try_from(character).map_or(character as i32, |byte| byte.cast_signed().into()))
}

/// `text` as a string literal.
pub(crate) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
