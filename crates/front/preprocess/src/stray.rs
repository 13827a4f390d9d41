//! Characters that start no token.

/// Characters that word processors and web pages put into code.
const LOOK_ALIKES: &[(char, &str)] = &[
    ('\u{a0}', "no-break space"),
    ('\u{200b}', "zero-width space"),
    ('\u{3000}', "ideographic space"),
    ('\u{feff}', "byte-order mark"),
    ('‘', "left curly quote"),
    ('’', "right curly quote"),
    ('“', "left curly double quote"),
    ('”', "right curly double quote"),
    ('–', "en dash"),
    ('—', "em dash"),
    ('−', "minus sign"),
    ('×', "multiplication sign"),
    ('\u{37e}', "Greek question mark"),
    ('；', "full-width semicolon"),
];

/// Names a character that starts no token.
pub fn describe_stray(character: char) -> String {
    let code = u32::from(character);
    match LOOK_ALIKES.iter().find(|row| row.0 == character) {
        Some((_, name)) => format!("unexpected character U+{code:04X} ({name})"),
        None => format!("unexpected character U+{code:04X} ('{}')", character.escape_debug()),
    }
}
