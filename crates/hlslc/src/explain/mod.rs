//! The rule behind each diagnostic code, as `--explain` prints it.
//!
//! The pages beside this file have a section for each code: its rule, and an indented example if a short source can
//! break it. An example is compiled with the arguments in its first comment, or else as a library.

use hlslc_source::Code;

use crate::warnings;

const PAGES: [&str; 8] = [
    include_str!("preprocessor.md"),
    include_str!("syntax.md"),
    include_str!("declarations.md"),
    include_str!("expressions.md"),
    include_str!("interface.md"),
    include_str!("lowering.md"),
    include_str!("linking.md"),
    include_str!("validation.md"),
];

/// Each section with its heading.
fn sections() -> impl Iterator<Item = (&'static str, &'static str)> {
    let sections = PAGES.into_iter().flat_map(|page| page.split("\n## ").skip(1));
    sections.filter_map(|section| section.split_once('\n')).map(|(code, text)| (code.trim_end(), text.trim()))
}

/// Every code that [`Diagnostic::code`](crate::Diagnostic::code) can give.
pub fn codes() -> impl Iterator<Item = &'static str> {
    Code::ALL.iter().map(|code| code.name())
}

/// The code that `written` is most likely a misspelling of.
pub fn closest_code(written: &str) -> Option<&'static str> {
    hlslc_source::closest(written, codes())
}

/// The rule that `code` names, with an example that breaks it. A warning may be written with its `-W`.
///
/// ```
/// assert!(hlslc::explain("-Wconversion").is_some_and(|text| text.contains("drops components")));
/// assert_eq!(hlslc::explain("no-such-code"), None);
/// ```
pub fn explain(code: &str) -> Option<String> {
    let code = Code::from_name(code.strip_prefix("-W").unwrap_or(code))?;
    let (_, text) = sections().find(|section| section.0 == code.name())?;
    Some(format!("{text}\n{}", warnings::unusual_default(code).unwrap_or_default()))
}

#[test]
fn each_code_has_one_section_and_each_section_a_code() {
    let (mut explained, mut known) = (Vec::from_iter(sections().map(|section| section.0)), Vec::from_iter(codes()));
    explained.sort_unstable();
    known.sort_unstable();
    assert_eq!(explained, known);
}
