//! A list of whole command lines, as a build system writes it.

use hlslc::{Action, Arguments};
use hlslc_driver::{Failure, Read, files, first_output, response_file};

use super::template::Template;
use super::{Entry, Shader, Target};

pub const EXTENSION: &str = "commands";

/// `further` will follow each command line.
pub fn shaders(list: &str, text: &str, read: Read<'_>, further: &[String]) -> Result<Vec<Shader>, Failure> {
    let mut commands: Vec<(usize, Vec<String>)> = Vec::new();
    for (line, text) in (1..).zip(text.lines()) {
        let words = match text.strip_prefix('\t') {
            Some(word) => Vec::from_iter((!word.is_empty()).then(|| word.to_owned())),
            None => response_file::split(text),
        };
        match commands.last_mut() {
            _ if words.is_empty() => {}
            _ if !text.starts_with([' ', '\t']) => commands.push((line, words)),
            Some((_, command)) => command.extend(words),
            None => {
                return Err(super::locate(
                    list,
                    line,
                    "an indented line continues a command, and there is none".into(),
                ));
            }
        }
    }
    let read_one = |(line, words)| {
        let shader = response_file::expand(words, read).and_then(|words| shader(list, line, words, further));
        shader.map_err(|failure| super::locate(list, line, failure))
    };
    commands.into_iter().map(read_one).collect()
}

fn shader(list: &str, line: usize, words: Vec<String>, further: &[String]) -> Result<Shader, Failure> {
    let arguments = Arguments::parse(words.iter().chain(further))?;
    if arguments.action != Action::Compile {
        return Err(super::NOT_COMPILING.into());
    }
    let source = files::input_path(&arguments)?;
    if let Some(stray) = arguments.stray_words.first() {
        return Err(format!("a command takes one source, not both '{stray}' and '{source}'").into());
    }
    let output = first_output(&arguments.paths).filter(|path| *path != files::STANDARD_STREAM);
    let output = output.ok_or("this command writes no file; give -Fo FILE")?;
    Ok(Shader {
        target: if arguments.has(super::SPIRV_FLAG) { Target::Spirv } else { Target::Dxil },
        entries: vec![Entry { name: arguments.options.entry().to_owned(), profile: String::new() }],
        output: Template::literal(output.clone()),
        command: Some(words),
        ..Shader::new(list, line, source)
    })
}
