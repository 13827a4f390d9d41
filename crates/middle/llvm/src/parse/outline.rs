//! Finds where each definition of a module starts, and checks that brackets pair up.
//!
//! The rest of the parser recurses only at brackets, so this bounds its stack.

use super::Result;
use super::cursor::{Cursor, Name};
use super::lexer::Kind;
use crate::limits::MAX_DEPTH;

const BRACKETS: [(&str, &str); 4] = [("(", ")"), ("[", "]"), ("{", "}"), ("<", ">")];

#[derive(Default)]
pub(super) struct Outline<'a> {
    pub targets: Vec<Cursor<'a>>,
    pub structs: Vec<Cursor<'a>>,
    pub comdats: Vec<Cursor<'a>>,
    pub globals: Vec<Cursor<'a>>,
    pub functions: Vec<Cursor<'a>>,
    pub attribute_groups: Vec<Cursor<'a>>,
    pub named_metadata: Vec<Cursor<'a>>,
    pub nodes: Vec<Cursor<'a>>,
}

impl<'a> Outline<'a> {
    pub fn of(cursor: &mut Cursor<'a>) -> Result<Self> {
        expect_end_of_definition(cursor)?;
        let (mut outline, mut open) = (Outline::default(), Vec::new());
        while cursor.token.kind != Kind::End {
            let here = cursor.advance();
            if let Some(starts) = open.is_empty().then(|| outline.starts_like(&here)).flatten() {
                starts.push(here);
            }
            match here.token.kind {
                Kind::Mark => pair_bracket(here, &mut open)?,
                Kind::Unterminated => return Err(here.error("the string has no closing quote")),
                _ => {}
            }
        }
        open.pop().map_or(Ok(outline), |(bracket, _)| Err(bracket.blame("is never closed")))
    }

    /// The list for the kind of definition that starts at `here`, if one does.
    fn starts_like(&mut self, here: &Cursor<'_>) -> Option<&mut Vec<Cursor<'a>>> {
        Some(match (here.token.kind, here.token.text) {
            (Kind::Word, "target") => &mut self.targets,
            (Kind::Word, "declare" | "define") => &mut self.functions,
            (Kind::Word, "attributes") => &mut self.attribute_groups,
            _ if !here.following().is("=") => return None,
            (Kind::Local, _) => &mut self.structs,
            (Kind::Comdat, _) => &mut self.comdats,
            (Kind::Global, _) => &mut self.globals,
            (Kind::Metadata, _) if matches!(here.name(), Name::Number(_)) => &mut self.nodes,
            (Kind::Metadata, _) => &mut self.named_metadata,
            _ => return None,
        })
    }
}

/// `open` has each open bracket with the one that closes it.
fn pair_bracket<'a>(mark: Cursor<'a>, open: &mut Vec<(Cursor<'a>, &'static str)>) -> Result<()> {
    if let Some(&(_, close)) = BRACKETS.iter().find(|pair| mark.is(pair.0)) {
        open.push((mark, close));
    } else if BRACKETS.iter().any(|pair| mark.is(pair.1)) {
        let (_, close) = open.pop().ok_or_else(|| mark.blame("closes nothing"))?;
        if !mark.is(close) {
            return Err(mark.unexpected(&format!("'{close}'")));
        }
    }
    if open.len() > MAX_DEPTH as usize {
        return Err(mark.error(format!("brackets are nested more than {MAX_DEPTH} deep")));
    }
    Ok(())
}

pub(super) fn expect_end_of_definition(cursor: &Cursor<'_>) -> Result<()> {
    let has_ended = cursor.token.kind == Kind::End || Outline::default().starts_like(cursor).is_some();
    if has_ended { Ok(()) } else { Err(cursor.unexpected("the start of a definition")) }
}
