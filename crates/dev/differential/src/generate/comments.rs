//! Comments and line splices, which only the full spelling has.

use super::Generator;
use super::notes::note;
use crate::template::{either, optional};

/// What a lexer might take for the end of a comment, or for the start of something else.
const FILLERS: &[&str] = &[" note(1); ", "* ", "/ ", "/* ", "// ", "\" ", "' ", "** ", "\\ x"];

impl Generator {
    /// `text`, with a backslash and a line break put between some of its characters.
    fn spliced(&mut self, text: &str) -> String {
        let odds = self.pick(&[3, 8, 1000]);
        self.expand(text, |this, character| this.one_in(odds).then(|| format!("\\\n{character}")))
    }

    pub(super) fn comment(&mut self) -> String {
        let words = self.repeat(0..=3, |this| this.pick(FILLERS).to_owned());
        let text = if self.one_in(3) { format!(" //{words}.\n") } else { format!(" /*{words}*/ ") };
        optional(&self.spliced(&text))
    }

    /// A statement between comments, whose own tokens may be split.
    pub(super) fn commented_statement(&mut self) -> String {
        let (operator, number) = (self.pick(&["<<", ">>", "!=", "<=", "&&", "+"]), self.random.u8(..20));
        let statement = note(&format!("thread {operator} {number:#x}u"));
        [self.comment(), either(&statement, &self.spliced(&statement)), self.comment(), "\n".to_owned()].concat()
    }
}
