//! Replaces each `@FILE` and `--flagfile=FILE` of a command line by the arguments in that file.

use crate::Failure;
use crate::request::Read;

const MAX_FILES: usize = 256;
/// Bazel's spelling, for a file that has one argument on each line and no quoting.
const FLAG_FILE: &str = "--flagfile=";

pub fn expand(mut waiting: Vec<String>, read: Read<'_>) -> Result<Vec<String>, Failure> {
    waiting.reverse();
    let (mut expanded, mut files_read) = (Vec::with_capacity(waiting.len()), 0);
    while let Some(word) = waiting.pop() {
        let Some(path) = word.strip_prefix('@').or_else(|| word.strip_prefix(FLAG_FILE)) else {
            expanded.push(word);
            continue;
        };
        files_read += 1;
        if files_read > MAX_FILES {
            return Err(format!("more than {MAX_FILES} response files; does '{path}' name itself?").into());
        }
        let text = hlslc::decode(read(path)?);
        match word.starts_with(FLAG_FILE) {
            true => waiting.extend(text.lines().rev().map(str::to_owned)),
            false => waiting.extend(split(&text).into_iter().rev()),
        }
    }
    Ok(expanded)
}

/// Splits at blanks outside double quotes. As on Windows, backslashes are plain text unless a quote follows them: then
/// each pair is one backslash, and one left over makes the quote plain text.
pub fn split(text: &str) -> Vec<String> {
    let mut words = Vec::new();
    for line in text.lines().filter(|line| !line.trim_start().starts_with('#')) {
        let (mut word, mut is_quoted, mut backslashes) = (None::<String>, false, 0usize);
        for character in line.chars() {
            match character {
                '"' => {
                    let word = word.get_or_insert_default();
                    word.truncate(word.len() - backslashes.div_ceil(2));
                    if backslashes % 2 == 1 { word.push('"') } else { is_quoted = !is_quoted }
                }
                _ if character.is_whitespace() && !is_quoted => words.extend(word.take()),
                _ => word.get_or_insert_default().push(character),
            }
            backslashes = if character == '\\' { backslashes + 1 } else { 0 };
        }
        words.extend(word);
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_join_and_backslashes_stay() {
        let words = split("-I \"my dir\\sub\"\r\n# a comment\n-DS=\\\"a\\\"  \"\" x\\y");
        assert_eq!(words, ["-I", "my dir\\sub", "-DS=\"a\"", "", "x\\y"]);
    }

    #[test]
    fn backslashes_pair_up_before_a_quote() {
        assert_eq!(split(r#"/I"my dir\\" \\host\a a\\\"b"#), [r"/Imy dir\", r"\\host\a", r#"a\"b"#]);
    }

    #[test]
    fn a_flag_file_has_no_quoting() {
        let words = expand(vec!["--flagfile=f".into(), "last".into()], &|_| Ok(b"-DS=\"a b\"\n#.hlsl\n".into()));
        assert_eq!(words.unwrap(), ["-DS=\"a b\"", "#.hlsl", "last"]);
    }
}
