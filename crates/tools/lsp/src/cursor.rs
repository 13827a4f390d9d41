//! What the text before the cursor says of it. Only brackets and punctuation count, so it holds for half-typed code.

use std::ops::Range;

use crate::text;

/// The words that start a statement or declaration whose colon no semantic follows.
const OTHER_COLONS: [&str; 5] = ["case", "default", "struct", "class", "enum"];

#[derive(Default)]
pub(crate) struct Cursor {
    /// Innermost last.
    open: Vec<Bracket>,
    /// How many `?` still wait for their `:`.
    conditionals: u32,
    /// Whether a word of [`OTHER_COLONS`] waits for its colon.
    expects_other_colon: bool,
    /// The last token is the colon before a semantic.
    pub expects_semantic: bool,
}

struct Bracket {
    character: char,
    offset: usize,
    commas: u32,
}

/// A call whose closing parenthesis is not before the cursor.
pub(crate) struct OpenCall {
    pub callee: Range<usize>,
    pub argument: u32,
}

impl Cursor {
    /// `None` in a comment or a string.
    pub fn at(text: &str, offset: usize) -> Option<Cursor> {
        let mut cursor = Cursor::default();
        for (start, piece) in text::pieces(&text[..offset]) {
            if text::is_unfinished(piece) {
                return None;
            }
            cursor.pass(piece, start);
        }
        Some(cursor)
    }

    fn pass(&mut self, token: &str, offset: usize) {
        self.expects_semantic = false;
        match token {
            "(" | "[" | "{" => {
                self.open.extend(token.chars().map(|character| Bracket { character, offset, commas: 0 }))
            }
            ")" | "]" => _ = self.open.pop_if(|bracket| bracket.character != '{'),
            ";" | "}" => {
                while self.open.pop_if(|bracket| bracket.character != '{').is_some() {}
                self.open.pop_if(|_| token == "}");
            }
            "," => self.open.last_mut().into_iter().for_each(|bracket| bracket.commas += 1),
            "?" => self.conditionals += 1,
            ":" if self.conditionals > 0 => self.conditionals -= 1,
            ":" => self.expects_semantic = !std::mem::take(&mut self.expects_other_colon),
            _ => self.expects_other_colon |= OTHER_COLONS.contains(&token),
        }
        if matches!(token, ";" | "{" | "}") {
            (self.conditionals, self.expects_other_colon) = (0, false);
        }
    }

    /// Innermost first.
    pub fn open_calls(&self, text: &str) -> impl Iterator<Item = OpenCall> {
        let brackets = self.open.iter().rev().take_while(|bracket| bracket.character != '{');
        brackets.filter(|bracket| bracket.character == '(').filter_map(|bracket| {
            let before = without_template_arguments(text[..bracket.offset].trim_end());
            let callee = Some(text::word_at(before, before.len())).filter(|word| !word.is_empty())?;
            Some(OpenCall { callee, argument: bracket.commas })
        })
    }
}

fn without_template_arguments(text: &str) -> &str {
    let mut depth = 0;
    let start = text.rfind(|character| {
        match character {
            '>' => depth += 1,
            '<' => depth -= 1,
            _ => {}
        }
        depth <= 0 || matches!(character, ';' | '(' | '\n')
    });
    start.filter(|&start| text.ends_with('>') && text[start..].starts_with('<')).map_or(text, |start| &text[..start])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at_end(text: &str) -> Option<Cursor> {
        Cursor::at(text, text.len())
    }

    #[test]
    fn comments_and_strings_are_not_code() {
        for text in ["a // b", "/* a */ /* b", "f(\"a\\\" b"] {
            assert!(at_end(text).is_none(), "{text}");
        }
        assert!(at_end("// a\n\"b\" /* c */").is_some());
    }

    #[test]
    fn only_some_colons_come_before_a_semantic() {
        for text in ["struct S { float a : ", "float4 f(float a :", "a = b ? c : d; float e :"] {
            assert!(at_end(text).unwrap().expects_semantic, "{text}");
        }
        for text in ["a = b ? c : ", "case 1:", "struct S :", "a::", "float a : A, "] {
            assert!(!at_end(text).unwrap().expects_semantic, "{text}");
        }
    }

    #[test]
    fn open_calls_count_only_their_own_commas() {
        let text = "g(a; { f(h(1, 2), /* , */ b.Load<vector<int, 2> >((";
        let calls: Vec<_> = at_end(text).unwrap().open_calls(text).map(|it| (&text[it.callee], it.argument)).collect();
        assert_eq!(calls[0], ("Load", 0));
        let text = "g(a; { f(h(1, 2), /* , */ (";
        let calls: Vec<_> = at_end(text).unwrap().open_calls(text).map(|it| (&text[it.callee], it.argument)).collect();
        assert_eq!(calls, [("f", 1)]);
    }
}
