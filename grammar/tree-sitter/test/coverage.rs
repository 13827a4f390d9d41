//! Measures how many of the shaders that the compiler accepts are parsed without an error.
//!
//! `coverage HLSLC MINIMUM_PERCENT CASES.jsonl...` takes lists whose lines are `{"cwd", "file", "flags"}`, with `cwd`
//! relative to the list. It fails if the share is below the minimum for the preprocessed text. The share for the text
//! as written is only shown.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

use serde_json::Value;
use tree_sitter::{Node, Parser};

const USAGE: &str = "usage: coverage HLSLC MINIMUM_PERCENT CASES.jsonl...";

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Case {
    folder: PathBuf,
    file: String,
    flags: Vec<String>,
}

impl Case {
    fn read(line: &str, list: &Path) -> Option<Case> {
        let case: Value = serde_json::from_str(line).ok()?;
        let text = |value: &Value| value.as_str().map(str::to_owned);
        Some(Case {
            folder: list.with_file_name(text(&case["cwd"])?),
            file: text(&case["file"])?,
            flags: case["flags"].as_array()?.iter().map(text).collect::<Option<_>>()?,
        })
    }

    /// The preprocessed text, unless the compiler refuses the case.
    fn preprocess(&self, compiler: &Path, scratch: &Path) -> Outcome<Option<Vec<u8>>> {
        let succeeds = |action: &[&str]| {
            let mut command = Command::new(compiler);
            command.current_dir(&self.folder).args(&self.flags).arg(&self.file).args(action).arg(scratch);
            command.output().map(|output| output.status.success())
        };
        Ok(if succeeds(&["-Fo"])? && succeeds(&["-P", "-Fi"])? { Some(fs::read(scratch)?) } else { None })
    }
}

/// The line of the first error in `text`.
fn first_error(parser: &mut Parser, text: &[u8]) -> Option<String> {
    fn innermost(node: Node) -> Node {
        node.children(&mut node.walk()).find(Node::has_error).map_or(node, innermost)
    }
    let tree = parser.parse(text, None).filter(|tree| tree.root_node().has_error())?;
    let line = text.split(|&byte| byte == b'\n').nth(innermost(tree.root_node()).start_position().row);
    Some(String::from_utf8_lossy(line.unwrap_or_default()).trim().to_owned())
}

fn main() -> Outcome<ExitCode> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [compiler, minimum, lists @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let (compiler, minimum): (_, f64) = (std::path::absolute(compiler)?, minimum.parse()?);
    let scratch = env::temp_dir().join(format!("hlslc-coverage-{}", std::process::id()));
    let mut parser = Parser::new();
    parser.set_language(&hlslc_tree_sitter::LANGUAGE.into()).expect("the parser fits the runtime");

    let (mut accepted, mut parsed, mut parsed_as_written) = (0, 0, 0);
    for list in lists.iter().map(Path::new) {
        for line in fs::read_to_string(list)?.lines() {
            let case = Case::read(line, list).ok_or_else(|| format!("not a case: {line}"))?;
            let Some(text) = case.preprocess(&compiler, &scratch)? else { continue };
            accepted += 1;
            match first_error(&mut parser, &text) {
                Some(line) => println!("{}: {line:.120}", case.file),
                None => parsed += 1,
            }
            if first_error(&mut parser, &fs::read(case.folder.join(&case.file))?).is_none() {
                parsed_as_written += 1;
            }
        }
    }
    _ = fs::remove_file(scratch);
    let percent = |count| f64::from(count) * 100.0 / f64::from(accepted);
    println!("preprocessed: {parsed} of {accepted} ({:.1}%)", percent(parsed));
    println!("as written: {parsed_as_written} of {accepted} ({:.1}%)", percent(parsed_as_written));
    Ok(if percent(parsed) >= minimum { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
