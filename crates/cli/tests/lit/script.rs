//! Carries out `RUN:` lines: pipelines of `%hlslc`, `FileCheck`, `not`, `cat` and `cmp`, with `2>&1` and `>`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::filecheck;

/// Runs the test in `file`, in an empty `scratch` folder.
pub fn run(file: &Path, scratch: &Path) -> Result<(), String> {
    let text = fs::read(file).map_err(|error| error.to_string())?;
    let lines = run_lines(&String::from_utf8_lossy(&text));
    if lines.is_empty() {
        return Err("the test has no RUN line".to_owned());
    }
    let _ = fs::remove_dir_all(scratch);
    fs::create_dir_all(scratch).map_err(|error| error.to_string())?;
    let paths = [("%s", file), ("%S", file.parent().unwrap_or(file)), ("%t", &scratch.join("tmp"))];
    let substitute =
        |word: String| paths.iter().fold(word, |word, (name, path)| word.replace(name, &path.to_string_lossy()));
    for line in lines {
        let words: Vec<_> = split(&line).into_iter().map(substitute).collect();
        for pipeline in words.split(|word| word == "&&") {
            let mut commands = pipeline.split(|word| word == "|");
            let outcome = commands.try_fold(Vec::new(), |input, command| run_command(command, &input, scratch));
            outcome.map_err(|problem| format!("RUN: {line}\n{problem}"))?;
        }
    }
    Ok(())
}

/// A line that ends in a backslash goes on in the next.
fn run_lines(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim())).collect();
    lines.join("\n").replace("\\\n", " ").lines().map(str::to_owned).collect()
}

/// Splits at blanks outside quotes of either kind.
fn split(line: &str) -> Vec<String> {
    let (mut words, mut quote) = (vec![String::new()], None);
    for character in line.chars() {
        match (character, quote) {
            ('"' | '\'', None) => quote = Some(character),
            _ if quote == Some(character) => quote = None,
            (' ', None) => words.push(String::new()),
            _ => words.last_mut().expect("there is always a word").push(character),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// Gives what the command passes down the pipeline.
fn run_command(words: &[String], input: &[u8], scratch: &Path) -> Result<Vec<u8>, String> {
    let mut words: Vec<_> = words.iter().map(String::as_str).collect();
    let merges_errors = words.extract_if(.., |word| *word == "2>&1").count() > 0;
    let redirection = words.iter().position(|&word| word == ">").map(|index| words.split_off(index));
    let (must_fail, words) = words.strip_prefix(&["not"]).map_or((false, &words[..]), |rest| (true, rest));
    let read = |path: &str| fs::read(scratch.join(path)).map_err(|error| format!("{path}: {error}"));
    let verdict =
        |outcome: Result<(), String>| (outcome.is_ok(), Vec::new(), outcome.err().unwrap_or_default().into_bytes());
    let (succeeded, output, errors) = match *words {
        ["%hlslc", ref arguments @ ..] => run_compiler(arguments, scratch)?,
        ["FileCheck", ref arguments @ ..] => verdict(filecheck::run(arguments, input)),
        ["cat", path] => (true, read(path)?, Vec::new()),
        ["cmp" | "diff", first, second] => {
            verdict((read(first)? == read(second)?).then_some(()).ok_or("the files differ".into()))
        }
        _ => return Err(format!("the test harness cannot run {words:?}")),
    };
    if succeeded == must_fail {
        let expectation = if must_fail { "was to fail" } else { "failed" };
        return Err(format!("{} {expectation}\n{}", words[0], String::from_utf8_lossy(&errors)));
    }
    let output = if merges_errors { [errors, output].concat() } else { output };
    match redirection.as_deref() {
        Some([_, path]) => {
            fs::write(scratch.join(path), output).map(|()| Vec::new()).map_err(|error| error.to_string())
        }
        Some(_) => Err("'>' takes one file".to_owned()),
        None => Ok(output),
    }
}

/// A crash fails the test even under `not`.
fn run_compiler(arguments: &[&str], scratch: &Path) -> Result<(bool, Vec<u8>, Vec<u8>), String> {
    #[cfg(feature = "llvm")]
    crate::llvm_verifier::check(arguments)?;
    let done = Command::new(env!("CARGO_BIN_EXE_hlslc")).args(arguments).current_dir(scratch).output();
    let done = done.map_err(|error| error.to_string())?;
    let errors = String::from_utf8_lossy(&done.stderr);
    if !matches!(done.status.code(), Some(0 | 1)) || errors.contains("internal compiler error") {
        return Err(format!("hlslc crashed ({})\n{errors}", done.status));
    }
    Ok((done.status.success(), done.stdout, done.stderr))
}
