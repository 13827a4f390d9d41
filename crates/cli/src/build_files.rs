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

/// A depfile that Make and Ninja both read.
pub fn make_rule(target: &str, source: &str, includes: &[String]) -> String {
    let prerequisites = std::iter::once(source).chain(includes.iter().map(String::as_str));
    let prerequisites: Vec<_> = prerequisites.map(escape).collect();
    format!("{}: {}\n", escape(target), prerequisites.join(" \\\n  "))
}

fn escape(path: &str) -> String {
    path.strip_prefix("./").unwrap_or(path).replace('$', "$$").replace(' ', "\\ ").replace('#', "\\#")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_in_rules_are_escaped() {
        assert_eq!(make_rule("a.dxil", "a b.hlsl", &["./$#.h".to_owned()]), "a.dxil: a\\ b.hlsl \\\n  $$\\#.h\n");
    }

    #[test]
    fn arrays_need_an_identifier() {
        assert_eq!(c_array("g", &[1, 255]).as_deref(), Ok("const unsigned char g[] = {\n  0x01, 0xff,\n};\n"));
        assert!(c_array("a b", &[]).is_err());
    }
}
