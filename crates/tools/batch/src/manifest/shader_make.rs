//! Reads a list of shaders in the format of NVIDIA's ShaderMake.

use hlslc_toml_reader::{Error, Result};

use super::template::is_identifier;
use super::{Define, MAX_JOBS, Target};

pub(super) const DEFAULT_MODEL: &str = "6_5";

/// One line, as it reads for one target.
#[derive(Default)]
pub(super) struct Line {
    pub number: usize,
    pub source: String,
    pub stage: String,
    pub model: Option<String>,
    pub entry: Option<String>,
    /// One for each `-D`, as lines may differ in a macro that has a single value.
    pub axes: Vec<Vec<Define>>,
    pub folder: Option<String>,
    pub suffix: String,
    pub arguments: Vec<String>,
    pub ignores_shifts: bool,
}

type Apply = fn(&mut Line, String) -> std::result::Result<(), String>;

/// Each option that takes a value: its letter, its name, the only target that it is for, and its effect.
#[rustfmt::skip]
const OPTIONS: &[(Option<char>, &str, Option<Target>, Apply)] = &[
    (Some('T'), "profile", None, |line, stage| set(&mut line.stage, stage)),
    (Some('E'), "entryPoint", None, |line, name| set(&mut line.entry, Some(name))),
    (Some('D'), "define", None, define),
    (Some('O'), "optimization", None, optimization),
    (Some('o'), "output", None, |line, folder| set(&mut line.folder, Some(folder.replace('\\', "/")))),
    (Some('s'), "outputSuffix", None, |line, suffix| set(&mut line.suffix, suffix)),
    (Some('m'), "shaderModel", None, |line, model| set(&mut line.model, Some(model))),
    (Some('X'), "compilerOptions", None, compiler_options),
    (None, "compilerOptionsDXIL", Some(Target::Dxil), compiler_options),
    (None, "compilerOptionsSPIRV", Some(Target::Spirv), compiler_options),
    (None, "compilerDXIL", Some(Target::Dxil), compiler),
    (None, "compilerSPIRV", Some(Target::Spirv), compiler),
    (None, "metalShaderConverterOptions", None, |_, _| Ok(())),
];

fn set<T>(field: &mut T, value: T) -> std::result::Result<(), String> {
    *field = value;
    Ok(())
}

fn define(line: &mut Line, text: String) -> std::result::Result<(), String> {
    let (name, value) = text.split_once('=').unwrap_or((&text, "1"));
    if !is_identifier(name) {
        return Err(format!("'{name}' cannot name a macro"));
    }
    let values = choices(value).map_or(vec![value], |list| list.split(',').map(str::trim).collect());
    line.axes.push(values.into_iter().map(|value| Define { name: name.into(), value: Some(value.into()) }).collect());
    Ok(())
}

fn optimization(line: &mut Line, level: String) -> std::result::Result<(), String> {
    line.arguments.push(if level == "0" { "-Od".to_owned() } else { format!("-O{level}") });
    Ok(())
}

fn compiler_options(line: &mut Line, options: String) -> std::result::Result<(), String> {
    line.arguments.extend(options.split_whitespace().map(str::to_owned));
    Ok(())
}

fn compiler(_: &mut Line, name: String) -> std::result::Result<(), String> {
    if name.eq_ignore_ascii_case("DXC") { Ok(()) } else { Err(format!("this shader is for the compiler '{name}'")) }
}

/// ShaderMake makes `half` 16 bits wide in every model that can, and has no option for it.
pub(super) fn implied_argument(model: &str) -> Option<String> {
    let (major, minor) = model.split_once('_')?;
    ((major.parse::<u32>().ok()?, minor.parse::<u32>().ok()?) >= (6, 2)).then(|| "-enable-16bit-types".to_owned())
}

/// What is between the braces, if they enclose all of `text`.
fn choices(text: &str) -> Option<&str> {
    text.strip_prefix('{')?.strip_suffix('}').filter(|inner| !inner.contains(['{', '}']))
}

/// The lines that are active for `target`, given the names of the macros that all shaders have.
pub(super) fn lines(text: &str, target: Target, macros: &[String]) -> Result<Vec<Line>> {
    if text.trim().is_empty() {
        return Err(Error { line: 1, message: "the list is empty".into() });
    }
    let is_defined = |name: &str| macros.iter().any(|it| it == name) || name == "__spirv__" && target == Target::Spirv;
    // For each open `#if`, its line and whether its branch is taken.
    let (mut lines, mut branches) = (Vec::new(), Vec::<(usize, bool)>::new());
    for (text, number) in text.lines().map(str::trim).zip(1..) {
        let error = |message| Error { line: number, message };
        let unmatched = || error(format!("'{text}' follows no #if"));
        let words = words(text).map_err(error)?;
        match Vec::from_iter(words.iter().map(String::as_str))[..] {
            [] => {}
            ["#ifdef", name] => branches.push((number, is_defined(name))),
            ["#ifndef", name] => branches.push((number, !is_defined(name))),
            ["#if", value @ ("0" | "1")] => branches.push((number, value == "1")),
            ["#else"] => branches.last_mut().map(|branch| branch.1 ^= true).ok_or_else(unmatched)?,
            ["#endif"] => branches.pop().map(drop).ok_or_else(unmatched)?,
            _ if text.starts_with('#') => {
                return Err(error(
                    "a list knows only #ifdef NAME, #ifndef NAME, #if 0, #if 1, #else and #endif".into(),
                ));
            }
            _ if branches.iter().all(|branch| branch.1) => {
                for words in multiplied(words, MAX_JOBS.saturating_sub(lines.len())).map_err(error)? {
                    lines.push(Line { number, ..line(words, target).map_err(error)? });
                }
            }
            _ => {}
        }
    }
    branches.last().map_or(Ok(lines), |branch| Err(Error { line: branch.0, message: "this has no #endif".into() }))
}

/// Blanks separate words, except in quotes and braces, and `//` in place of a word starts a comment.
fn words(mut text: &str) -> std::result::Result<Vec<String>, String> {
    let mut words = Vec::new();
    while !text.is_empty() && !text.starts_with("//") {
        let mut closer = None;
        let end = text.find(|character: char| {
            match (closer, character) {
                (None, '"') => closer = Some('"'),
                (None, '{') => closer = Some('}'),
                _ => closer = closer.filter(|&closer| closer != character),
            }
            closer.is_none() && character.is_whitespace()
        });
        if let Some(closer) = closer {
            return Err(format!("a {closer} is missing"));
        }
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        if let Some(odd) = word.chars().find(|character| matches!(character, '“' | '”' | '„' | '–' | '−')) {
            return Err(format!("this line has a {odd} (U+{:04X}); use plain ASCII", u32::from(odd)));
        }
        words.push(word.replace('"', ""));
        text = rest.trim_start();
    }
    Ok(words)
}

/// A line for each choice of `{a,b}`, but for the values of a macro, which become its permutations.
fn multiplied(words: Vec<String>, limit: usize) -> std::result::Result<Vec<Vec<String>>, String> {
    let is_axis = |words: &[String], index: usize| {
        let is_define = |word: &String| word.starts_with("-D") || word.starts_with("--define");
        let is_value = index > 0 && matches!(words[index - 1].as_str(), "-D" | "--define");
        let has_values = words[index]
            .rsplit_once('=')
            .is_some_and(|(name, values)| !name.contains('{') && choices(values).is_some());
        (is_value || is_define(&words[index])) && has_values
    };
    let (mut waiting, mut done) = (vec![words], Vec::new());
    while let Some(words) = waiting.pop() {
        let choice = (0..words.len()).filter(|&index| !is_axis(&words, index)).find_map(|index| {
            let (before, rest) = words[index].split_once('{')?;
            Some((index, before, rest.split_once('}')?))
        });
        match choice {
            None => done.push(words),
            Some((index, before, (list, after))) => waiting.extend(list.rsplit(',').map(|chosen| {
                let mut words = words.clone();
                words[index] = [before, chosen.trim(), after].concat();
                words
            })),
        }
        if waiting.len() + done.len() > limit {
            return Err(format!("with this line there are more than {MAX_JOBS} permutations"));
        }
    }
    Ok(done)
}

fn line(words: Vec<String>, target: Target) -> std::result::Result<Line, String> {
    let (mut line, mut words) = (Line::default(), words.into_iter());
    line.source = words.next().unwrap_or_default().replace('\\', "/");
    while let Some(word) = words.next() {
        if word == "--noRegShifts" {
            line.ignores_shifts = true;
            continue;
        }
        let found = OPTIONS.iter().find_map(|&(letter, name, only, apply)| {
            let joined = match word.strip_prefix("--") {
                Some(long) => long.strip_prefix(name).filter(|rest| rest.is_empty() || rest.starts_with('='))?,
                None => word.strip_prefix('-')?.strip_prefix(letter?)?,
            };
            Some((joined.strip_prefix('=').unwrap_or(joined), only, apply))
        });
        let (joined, only, apply) = found.ok_or_else(|| format!("'{word}' is no option of a ShaderMake list"))?;
        let value = if joined.is_empty() { words.next() } else { Some(joined.to_owned()) };
        let value = value.ok_or_else(|| format!("{word} needs a value"))?;
        if only.is_none_or(|only| only == target) {
            apply(&mut line, value)?;
        }
    }
    if line.stage.is_empty() { Err("this line needs a stage, such as -T ps".into()) } else { Ok(line) }
}
