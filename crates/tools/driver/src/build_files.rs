//! Text for other build tools: a container as a C array, and includes as a Make rule.

use std::fmt::Write;

use hlslc::{Action, Arguments, inspect};

use crate::files::STANDARD_STREAM;
use crate::request::first_output;

const BYTES_PER_LINE: usize = 12;
/// Vulkan takes a module as a pointer to words.
const WORD_ALIGNMENT: &str = "\
#if defined(__cplusplus) && (__cplusplus >= 201103L || defined(_MSVC_LANG))
alignas(4)
#elif defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
_Alignas(4)
#endif
";

/// The header that `-Fh` writes.
pub fn c_array(name: &str, bytes: &[u8]) -> Result<String, String> {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | ':'));
    if !is_identifier {
        return Err(format!("'{name}' cannot name an array in C; choose another with -Vn"));
    }
    let alignment = if inspect::is_spirv(bytes) { WORD_ALIGNMENT } else { "" };
    let mut text = format!("{alignment}const unsigned char {name}[] = {{\n");
    for line in bytes.chunks(BYTES_PER_LINE) {
        text.push(' ');
        for byte in line {
            let _ = write!(text, " {byte:#04x},");
        }
        text.push('\n');
    }
    Ok(text + "};\n")
}

/// The depfile of compiling `input`, which Make and Ninja both read.
pub fn dependency_rule(arguments: &Arguments, input: &str, includes: &[String]) -> Result<String, String> {
    let paths = &arguments.paths;
    let output = if arguments.action == Action::Preprocess { paths.preprocessed.as_ref() } else { first_output(paths) };
    let target = paths.dependency_target.as_ref().or(output).map_or(input, String::as_str);
    let named = [&paths.set_private_data, &paths.set_root_signature, &paths.verify_root_signature];
    let mut prerequisites = arguments.files_in(input);
    prerequisites.extend(includes.iter().chain(named.into_iter().flatten()).map(String::as_str));
    prerequisites.retain(|&path| path != STANDARD_STREAM);
    make_rule(&[target], &prerequisites, arguments.has("-MP"))
}

/// `has_empty_rules` adds one for each prerequisite but the first.
pub fn make_rule(targets: &[&str], prerequisites: &[&str], has_empty_rules: bool) -> Result<String, String> {
    let escaped = |paths: &[&str]| paths.iter().copied().map(escape).collect::<Result<Vec<_>, _>>();
    // Among prerequisites, Make takes `|` to begin those that only order the build.
    let (targets, prerequisites) = (escaped(targets)?.join(" "), escaped(prerequisites)?);
    let mut text = format!("{targets}: {}\n", prerequisites.join(" \\\n  ").replace('|', "\\|"));
    // With an empty rule for an include, Make carries on when that has been deleted.
    if has_empty_rules {
        text.extend(prerequisites.iter().skip(1).map(|path| format!("\n{path}:\n")));
    }
    Ok(text)
}

fn escape(path: &str) -> Result<String, String> {
    if path.contains(char::is_control) {
        return Err(format!("a depfile cannot name {path:?}, which has a control character"));
    }
    let path = path.strip_prefix("./").unwrap_or(path);
    let mut text = String::new();
    for (index, character) in path.char_indices() {
        let ends_drive = index == 1 && matches!(path.as_bytes(), [_, b':', b'/' | b'\\', ..]);
        match character {
            // Backslashes are plain text, except in front of a blank.
            ' ' => text += &"\\".repeat(1 + index - path[..index].trim_end_matches('\\').len()),
            '#' | ':' if !ends_drive => text.push('\\'),
            // Make looks for the start of a recipe twice, and each time takes backslashes away.
            ';' => text += r"\\\",
            '$' => text.push('$'),
            _ => {}
        }
        text.push(character);
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_in_rules_are_escaped() {
        let rule = dependency_rule(&Arguments::parse(["-M", "-MT", "a.dxil"]).unwrap(), "a b.hlsl", &["./$#.h".into()]);
        assert_eq!(rule.as_deref(), Ok("a.dxil: a\\ b.hlsl \\\n  $$\\#.h\n"));
        assert_eq!(escape(r"C:\a:b\ c").as_deref(), Ok(r"C:\a\:b\\\ c"));
        assert!(escape("a\nall: b").is_err());
    }

    #[test]
    fn arrays_need_an_identifier() {
        assert_eq!(c_array("g", &[1, 255]).as_deref(), Ok("const unsigned char g[] = {\n  0x01, 0xff,\n};\n"));
        assert!(c_array("a b", &[]).is_err());
    }
}
