//! Source text that has two spellings, and knows how to get simpler.
//!
//! A generated program marks each part that has a simpler stand-in: a statement may go, an expression may become a
//! literal. It also marks each *fork*, where its plain spelling differs from its full one.

const OPEN: char = '\u{1}';
const DIVIDER: char = '\u{2}';
const CLOSE: char = '\u{3}';
const FORK: char = '\u{4}';
const SPLIT: char = '\u{5}';
const JOIN: char = '\u{6}';

/// `text`, which shrinking may replace by the unmarked `simpler`.
pub(crate) fn replaceable(text: &str, simpler: &str) -> String {
    format!("{OPEN}{simpler}{DIVIDER}{text}{CLOSE}")
}

pub(crate) fn removable(text: &str) -> String {
    replaceable(text, "")
}

/// Two spellings of one meaning. The copies of a part within them shrink together.
pub(crate) fn either(plain: &str, full: &str) -> String {
    format!("{FORK}{plain}{SPLIT}{full}{JOIN}")
}

/// Text without meaning, which the plain spelling leaves out.
pub(crate) fn optional(text: &str) -> String {
    removable(&either("", text))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Asks little of a compiler: what the language implies is written out.
    Plain,
    Full,
}

#[derive(Clone, Debug)]
pub(crate) struct Template(pub String);

impl Template {
    /// The source, without marks and indented.
    pub fn render(&self, spelling: Spelling) -> String {
        let (mut source, mut depth) = (String::new(), 0usize);
        for line in self.text(spelling).lines() {
            depth = depth.saturating_sub(line.starts_with('}').into());
            let indent = if source.ends_with("\\\n") { 0 } else { depth };
            source.extend(std::iter::repeat_n("  ", indent).chain([line, "\n"]));
            depth += usize::from(line.ends_with('{'));
        }
        source
    }

    fn text(&self, spelling: Spelling) -> String {
        // For each open mark, whether its current branch is left out.
        let mut hidden = vec![false];
        let is_kept = |&character: &char| {
            if matches!(character, DIVIDER | CLOSE | SPLIT | JOIN) {
                hidden.pop();
            }
            let is_hidden = hidden.last() == Some(&true);
            match character {
                OPEN => hidden.push(true),
                DIVIDER => hidden.push(is_hidden),
                FORK => hidden.push(is_hidden || spelling == Spelling::Full),
                SPLIT => hidden.push(is_hidden || spelling == Spelling::Plain),
                CLOSE | JOIN => {}
                _ => return !is_hidden,
            }
            false
        };
        self.0.chars().filter(is_kept).collect()
    }

    /// The outermost fork around `position`.
    fn fork_around(&self, position: usize) -> Option<std::ops::Range<usize>> {
        let (mut start, mut depth) = (0, 0);
        for (at, mark) in self.0.match_indices([FORK, JOIN]) {
            if depth == 0 {
                start = at;
            }
            depth += if mark.starts_with(FORK) { 1 } else { -1 };
            if depth == 0 && at > position {
                return (start < position).then_some(start..at);
            }
        }
        None
    }

    /// This template with the part that closes at `close` replaced by its stand-in.
    fn simplified(&self, close: usize) -> Option<Template> {
        let mut depth = 0;
        let open = self.0[..=close].rfind(|character| {
            depth += i32::from(character == CLOSE) - i32::from(character == OPEN);
            depth == 0
        })?;
        let part = &self.0[open..=close];
        let (simpler, _) = part.strip_prefix(OPEN)?.split_once(DIVIDER)?;
        let reach = self.fork_around(open).unwrap_or(open..close + 1);
        let mut text = self.0.clone();
        text.replace_range(reach.clone(), &self.0[reach].replace(part, simpler));
        Some(Template(text))
    }

    /// A template for which `still_fails` holds, and none of whose parts can be simplified with that still so.
    ///
    /// It goes backwards, so that a whole comes before its parts and a use before the declaration that it needs.
    pub fn shrink(mut self, mut still_fails: impl FnMut(&Template) -> bool) -> Template {
        loop {
            let (mut tried, length) = (0, self.0.len());
            while let Some(close) = self.0[..self.0.len().saturating_sub(tried)].rfind(CLOSE) {
                tried = self.0.len() - close;
                if let Some(simpler) = self.simplified(close).filter(&mut still_fails) {
                    (self, tried) = (simpler, tried - 1);
                }
            }
            if self.0.len() == length {
                return self;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_only_what_the_failure_needs() {
        let sum = format!("x = {} + {};\n", replaceable("bad()", "1"), replaceable("good()", "2"));
        let template = Template([removable("first();\n"), removable(&sum), removable("last();\n")].concat());
        assert_eq!(template.render(Spelling::Full), "first();\nx = bad() + good();\nlast();\n");
        let shrunk = template.shrink(|template| template.render(Spelling::Full).contains("bad"));
        assert_eq!(shrunk.render(Spelling::Full), "x = bad() + 2;\n");
    }

    #[test]
    fn both_spellings_shrink_together() {
        let operand = replaceable("good()", "1");
        let template = Template(either(&format!("x = x + {operand};"), &format!("x += {operand};")));
        let shrunk = template.shrink(|template| template.render(Spelling::Plain).contains('1'));
        assert_eq!([Spelling::Plain, Spelling::Full].map(|it| shrunk.render(it)), ["x = x + 1;\n", "x += 1;\n"]);
    }
}
