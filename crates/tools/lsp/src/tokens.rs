//! Semantic tokens: what each name in a document is, as the compiler has resolved it.

use std::collections::{HashMap, HashSet};

use hlslc_sema::inquiry::{Mention, Role};
use hlslc_source::Span;
use lsp_types::{Position, SemanticToken, SemanticTokens, SemanticTokensParams};

use crate::project::Plan;
use crate::text::{self, Lines};
use crate::workspace::Workspace;

pub(crate) const TYPES: [&str; 9] =
    ["macro", "variable", "parameter", "property", "enumMember", "function", "method", "type", "namespace"];
pub(crate) const MODIFIERS: [&str; 3] = ["declaration", "defaultLibrary", "static"];

/// A position in [`TYPES`], and a bit for each of [`MODIFIERS`].
fn classify(mention: &Mention, follows_dot: bool) -> (u32, u32) {
    let name = match mention.role {
        Role::Local | Role::Global => "variable",
        Role::Parameter => "parameter",
        Role::Field => "property",
        Role::Constant => "enumMember",
        Role::Function if !follows_dot => "function",
        Role::Function | Role::Method => "method",
        Role::Type => "type",
        Role::Namespace => "namespace",
    };
    let modifiers =
        [mention.declaration == mention.span, mention.declaration == Span::NONE, mention.role == Role::Global];
    let bits = (0..).zip(modifiers).filter(|modifier| modifier.1).map(|(bit, _)| 1 << bit).sum();
    (TYPES.iter().position(|&known| known == name).unwrap_or_default() as u32, bits)
}

pub(crate) fn tokens(workspace: &Workspace, params: SemanticTokensParams) -> Option<SemanticTokens> {
    let document = workspace.document(&params.text_document.uri)?;
    let build = Plan::of(workspace, document).builds.swap_remove(0);
    let files = build.files(workspace);
    let mut unit = build.read(&files);
    let start = files.find(&unit.sources, &document.path)?.start;
    let macros = HashSet::<_>::from_iter(crate::macros::names(&unit).map(str::to_owned));
    // The first in each place counts.
    let mentions = HashMap::<_, _>::from_iter(unit.mentions().into_iter().rev().map(|it| (it.span.start, it)));
    let (lines, mut last, mut data) = (Lines::of(&document.text), Position::default(), Vec::new());
    for word in text::words(&document.text) {
        let (token_type, token_modifiers_bitset) = match mentions.get(&(start + word.bytes.start as u32)) {
            _ if macros.contains(&document.text[word.bytes.clone()]) => (0, 0),
            Some(mention) => classify(mention, word.follows_dot),
            None => continue,
        };
        let range = lines.range(word.bytes);
        let delta_line = range.start.line - last.line;
        let delta_start = range.start.character - if delta_line == 0 { last.character } else { 0 };
        let length = range.end.character - range.start.character;
        data.push(SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset });
        last = range.start;
    }
    Some(SemanticTokens { result_id: None, data })
}
