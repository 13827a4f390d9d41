//! Source text that knows how to get simpler.
//!
//! A generated program marks each part that has a simpler stand-in: a statement may go, an expression may become a
//! literal. Shrinking tries the stand-ins, outermost first.

const OPEN: char = '⟦';
const DIVIDER: char = '¦';
const CLOSE: char = '⟧';

/// `text`, which shrinking may replace by the unmarked `simpler`.
pub(crate) fn replaceable(text: &str, simpler: &str) -> String {
    format!("{OPEN}{simpler}{DIVIDER}{text}{CLOSE}")
}

pub(crate) fn removable(text: &str) -> String {
    replaceable(text, "")
}

/// `text` as it is, with nothing left to shrink.
pub(crate) fn unmarked(text: &str) -> String {
    let mut is_stand_in = false;
    let is_kept = |&character: &char| {
        is_stand_in = character == OPEN || is_stand_in && character != DIVIDER;
        !is_stand_in && character != DIVIDER && character != CLOSE
    };
    text.chars().filter(is_kept).collect()
}

#[derive(Clone, Debug)]
pub struct Template(pub(crate) String);

impl Template {
    /// The source, without marks and indented.
    pub fn render(&self) -> String {
        let mut depth = 0usize;
        let indent = |line: &str| {
            depth = depth.saturating_sub(line.starts_with('}').into());
            let indented = format!("{}{line}\n", "  ".repeat(depth));
            depth += usize::from(line.ends_with('{'));
            indented
        };
        unmarked(&self.0).lines().filter(|line| !line.is_empty()).map(indent).collect()
    }

    /// This template with the part that opens at `start` replaced by its stand-in.
    fn simplified(&self, start: usize) -> Option<Template> {
        let (before, part) = self.0.split_at(start);
        let (simpler, rest) = part.strip_prefix(OPEN)?.split_once(DIVIDER)?;
        let mut depth = 1;
        let (_, after) = rest.split_once(|character| {
            depth += i32::from(character == OPEN) - i32::from(character == CLOSE);
            depth == 0
        })?;
        Some(Template([before, simpler, after].concat()))
    }

    /// A template for which `still_fails` holds, and none of whose parts can be simplified with that still so.
    pub fn shrink(mut self, mut still_fails: impl FnMut(&str) -> bool) -> Template {
        loop {
            let (mut position, length) = (0, self.0.len());
            while let Some(start) = self.0[position..].find(OPEN).map(|offset| position + offset) {
                match self.simplified(start).filter(|simpler| still_fails(&simpler.render())) {
                    Some(simpler) => (self, position) = (simpler, start),
                    None => position = start + OPEN.len_utf8(),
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
        assert_eq!(template.render(), "first();\nx = bad() + good();\nlast();\n");
        assert_eq!(template.shrink(|source| source.contains("bad")).render(), "x = bad() + 2;\n");
    }
}
