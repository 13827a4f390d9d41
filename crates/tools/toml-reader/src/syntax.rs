//! Explains text that is not TOML, naming the causes that an editor does not show.

pub(crate) const BACKSLASH_ADVICE: &str = "write a path with / or in 'single quotes'";

/// What word processors, chat programs and web pages put in place of blanks and quotes.
const LOOK_ALIKES: &[(char, &str)] = &[
    ('\u{a0}', "no-break space"),
    ('\u{202f}', "narrow no-break space"),
    ('\u{200b}', "zero-width space"),
    ('\u{3000}', "ideographic space"),
    ('\u{feff}', "byte-order mark"),
    ('‘', "curly quote"),
    ('’', "curly quote"),
    ('“', "curly quote"),
    ('”', "curly quote"),
    ('„', "curly quote"),
    ('−', "minus sign"),
    ('–', "dash"),
];

/// The message for the parser's `complaint` about the byte at `offset` of `text`.
pub(crate) fn explain(text: &str, offset: usize, complaint: &str) -> String {
    let before = text.get(..offset).unwrap_or_default();
    let line = text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next().unwrap_or_default();
    let look_alike = line.chars().find_map(|found| LOOK_ALIKES.iter().find(|known| known.0 == found));
    match look_alike {
        Some(&(character, name)) => {
            format!("not valid TOML: this line has a {name} (U+{:04X}); use plain ASCII", u32::from(character))
        }
        None if line.contains('\\') => format!("not valid TOML: {complaint}; {BACKSLASH_ADVICE}"),
        None => format!("not valid TOML: {complaint}"),
    }
}
