//! The command line, with each `@FILE` replaced by the arguments in that file.

use crate::Failure;
use crate::files::Inputs;

const MAX_FILES: usize = 256;

pub fn expand(mut waiting: Vec<String>, inputs: &Inputs) -> Result<Vec<String>, Failure> {
    waiting.reverse();
    let (mut expanded, mut files_read) = (Vec::with_capacity(waiting.len()), 0);
    while let Some(word) = waiting.pop() {
        let Some(path) = word.strip_prefix('@') else {
            expanded.push(word);
            continue;
        };
        files_read += 1;
        if files_read > MAX_FILES {
            return Err(format!("more than {MAX_FILES} response files; does '{path}' name itself?").into());
        }
        waiting.extend(split(&hlslc::decode(inputs.load(path)?)).into_iter().rev());
    }
    Ok(expanded)
}

/// Splits at blanks outside double quotes. A backslash escapes only a quote, so Windows paths need no care.
fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let (mut word, mut is_quoted) = (None::<String>, false);
        let mut characters = line.chars().peekable();
        while let Some(character) = characters.next() {
            match character {
                '\\' if characters.next_if_eq(&'"').is_some() => word.get_or_insert_default().push('"'),
                '"' => (word, is_quoted) = (word.or(Some(String::new())), !is_quoted),
                _ if character.is_whitespace() && !is_quoted => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
        }
        words.extend(word);
    }
    words
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_join_and_backslashes_stay() {
        let words = super::split("-I \"my dir\\sub\"\r\n# a comment\n-DS=\\\"a\\\"  \"\" x\\y");
        assert_eq!(words, ["-I", "my dir\\sub", "-DS=\"a\"", "", "x\\y"]);
    }
}
