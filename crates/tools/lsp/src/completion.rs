//! Completion: members and swizzles after a dot, semantics after a colon, and otherwise all that is in scope.
//!
//! The client narrows the list down to what has been typed, unless it is too long to send.

use std::collections::BTreeSet;

use hlslc_sema::inquiry::{Declaration, Role, vulkan_attribute_names};
use hlslc_spec::semantic::SystemValue;
use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse, CompletionTriggerKind,
};

use crate::cursor::Cursor;
use crate::lookup::Lookup;
use crate::workspace::Workspace;
use crate::{symbols, text};

/// What may follow a colon, besides the system values.
const CONVENTIONAL_SEMANTICS: &str =
    "POSITION NORMAL TANGENT BINORMAL TEXCOORD COLOR BLENDINDICES BLENDWEIGHT register packoffset";
const KEYWORDS: &str = "\
    break case cbuffer centroid column_major const continue default discard do else enum export false for \
    globallycoherent groupshared if in inout linear matrix namespace nointerpolation noperspective out precise return \
    row_major sizeof snorm static struct switch template true typedef typename uniform unorm using vector void while";
const SCALARS: &str = "bool int uint half float double min16float int16_t uint16_t float16_t int64_t uint64_t";
const MOST_ITEMS: usize = 5000;
const SHAPES: [&str; 9] = ["", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"];

pub(crate) fn complete(workspace: &Workspace, params: CompletionParams) -> Option<CompletionResponse> {
    let (document, offset) = workspace.cursor(&params.text_document_position)?;
    let start = text::word_at(&document.text, offset).start;
    if expects_vulkan_attribute(&document.text[..start]) {
        return Some(
            vulkan_attribute_names().map(|name| item(name, CompletionItemKind::PROPERTY)).collect::<Vec<_>>().into(),
        );
    }
    if Cursor::at(&document.text, start)?.expects_semantic {
        return Some(semantics().into());
    }
    let mut lookup = Lookup::new(workspace, document);
    let word = lookup.insert_placeholder(offset);
    let answer = lookup.ask(word, true)?.answer;
    let is_automatic = params.context.is_some_and(|it| it.trigger_kind == CompletionTriggerKind::TRIGGER_CHARACTER);
    if is_automatic && !answer.is_member {
        return None;
    }
    let mut items: Vec<_> = answer.candidates.into_iter().filter(|it| is_typeable(&it.name)).map(declared).collect();
    if !answer.is_member {
        let types = SCALARS.split(' ').flat_map(|scalar| SHAPES.map(|shape| [scalar, shape].concat()));
        items.extend(types.map(|name| item(name, CompletionItemKind::STRUCT)));
        items.extend(KEYWORDS.split(' ').map(|name| item(name, CompletionItemKind::KEYWORD)));
    }
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    if items.len() <= MOST_ITEMS {
        return Some(items.into());
    }
    let typed = &document.text[start..offset];
    items.retain(|item| symbols::matches(typed, &item.label));
    items.sort_by_key(|item| (!item.label.starts_with(typed), item.label.len()));
    items.truncate(MOST_ITEMS);
    Some(CompletionList { is_incomplete: true, items }.into())
}

/// Whether `before` ends with `vk::` in double brackets, but not among the arguments of an attribute.
fn expects_vulkan_attribute(before: &str) -> bool {
    let inside = before.strip_suffix("vk::").and_then(|before| before.rsplit_once("[[")).map(|parts| parts.1);
    inside.is_some_and(|inside| !inside.contains("]]") && inside.matches('(').count() == inside.matches(')').count())
}

/// False for an operator, and for a declaration that the placeholder is part of.
fn is_typeable(name: &str) -> bool {
    name.chars().all(text::is_word_character) && !name.contains(Lookup::PLACEHOLDER)
}

fn semantics() -> Vec<CompletionItem> {
    let system_values = SystemValue::ALL.iter().map(|value| value.name()).filter(|it| !it.is_empty());
    system_values.chain(CONVENTIONAL_SEMANTICS.split(' ')).map(|it| item(it, CompletionItemKind::PROPERTY)).collect()
}

fn item(label: impl Into<String>, kind: CompletionItemKind) -> CompletionItem {
    CompletionItem { label: label.into(), kind: Some(kind), ..CompletionItem::default() }
}

fn declared(Declaration { name, kind, text, .. }: Declaration) -> CompletionItem {
    let kind = match kind {
        Role::Local | Role::Parameter | Role::Global => CompletionItemKind::VARIABLE,
        Role::Field => CompletionItemKind::FIELD,
        Role::Constant => CompletionItemKind::CONSTANT,
        Role::Function => CompletionItemKind::FUNCTION,
        Role::Method => CompletionItemKind::METHOD,
        Role::Type => CompletionItemKind::STRUCT,
        Role::Namespace => CompletionItemKind::MODULE,
    };
    CompletionItem { detail: text.lines().next().map(str::to_owned), ..item(name, kind) }
}
