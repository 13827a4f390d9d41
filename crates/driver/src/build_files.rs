//! Text for other build tools: a container as a C array, and includes as a Make rule.

use std::fmt::Write;

const BYTES_PER_LINE: usize = 12;

/// The header that `-Fh` writes.
pub fn c_array(name: &str, bytes: &[u8]) -> Result<String, String> {
    let is_identifier = name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_alphanumeric() || matches!(character, '_' | ':'));
    if !is_identifier {
        return Err(format!("'{name}' cannot name an array in C; choose another with -Vn"));
    }
    let mut text = format!("const unsigned char {name}[] = {{\n");
    for line in bytes.chunks(BYTES_PER_LINE) {
        text.push(' ');
        for byte in line {
            let _ = write!(text, " {byte:#04x},");
        }
        text.push('\n');
    }
    Ok(text + "};\n")
}

/// What a depfile says.
pub struct Rule<'a> {
    pub target: &'a str,
    /// The source comes first.
    pub prerequisites: Vec<&'a str>,
    /// Whether each of the others gets an empty rule, so that Make carries on when it has been deleted.
    pub has_phony_targets: bool,
}

impl Rule<'_> {
    /// A depfile that Make and Ninja both read.
    pub fn text(&self) -> Result<String, String> {
        let prerequisites: Vec<_> = self.prerequisites.iter().copied().map(escape).collect::<Result<_, _>>()?;
        let mut text = format!("{}: {}\n", escape(self.target)?, prerequisites.join(" \\\n  "));
        if self.has_phony_targets {
            text.extend(prerequisites.iter().skip(1).map(|path| format!("\n{path}:\n")));
        }
        Ok(text)
    }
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
        let rule = Rule { target: "a.dxil", prerequisites: vec!["a b.hlsl", "./$#.h"], has_phony_targets: false };
        assert_eq!(rule.text().as_deref(), Ok("a.dxil: a\\ b.hlsl \\\n  $$\\#.h\n"));
        assert_eq!(escape(r"C:\a:b\ c").as_deref(), Ok(r"C:\a\:b\\\ c"));
        assert!(escape("a\nall: b").is_err());
    }

    #[test]
    fn arrays_need_an_identifier() {
        assert_eq!(c_array("g", &[1, 255]).as_deref(), Ok("const unsigned char g[] = {\n  0x01, 0xff,\n};\n"));
        assert!(c_array("a b", &[]).is_err());
    }
}
