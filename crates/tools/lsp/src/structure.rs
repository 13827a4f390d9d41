//! Outline, folding and selection ranges, from tree-sitter's tree of the text as it is written.

use std::cmp::Reverse;
use std::sync::LazyLock;

use hlslc_tree_sitter::{FOLDS_QUERY, LANGUAGE, OUTLINE_QUERY};
use lsp_types::{
    DocumentSymbolParams, FoldingRange, FoldingRangeKind, FoldingRangeParams, Range, SelectionRange,
    SelectionRangeParams, SymbolKind,
};
use serde::Serialize;
use tree_sitter::{Node, Parser, Query, QueryCursor, StreamingIterator, Tree};

use crate::text::{self, Lines};
use crate::workspace::{Document, Workspace};

/// Clients limit how deep a message may nest.
const MAX_NESTING: usize = 48;
/// A query takes time for each level that is open, and memory for each match that may yet succeed.
const MAX_QUERY_DEPTH: u32 = 3 * MAX_NESTING as u32;
const MAX_OPEN_MATCHES: u32 = 256;
/// In one document.
pub(crate) const MAX_MATCHES: usize = 20_000;
/// Each takes kilobytes as JSON, and editors drop what is beyond a limit of their own.
const MAX_OUTLINED: usize = 5_000;
/// Enough for so many enumerators and their commas.
const MAX_STATEMENT_PIECES: usize = 2 * MAX_OUTLINED;

static OUTLINE: LazyLock<Query> = LazyLock::new(|| query(OUTLINE_QUERY));
static FOLDS: LazyLock<Query> = LazyLock::new(|| query(&format!("{FOLDS_QUERY} {CONDITIONALS_QUERY}")));
/// The lines of one conditional are not one node, so only a program can fold them.
const CONDITIONALS_QUERY: &str = "[(preproc_if) (preproc_else) (preproc_endif)] @conditional";

/// `lsp_types::DocumentSymbol` cannot be built without naming a deprecated field.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Symbol {
    pub name: String,
    pub kind: SymbolKind,
    range: Range,
    pub selection_range: Range,
    pub children: Vec<Symbol>,
}

fn query(source: &str) -> Query {
    Query::new(&LANGUAGE.into(), source).expect("the grammar's tests compile its queries")
}

pub(crate) fn parse(text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&LANGUAGE.into()).ok()?;
    parser.parse(thinned(text), None)
}

/// The text with blanks for what lies too deep, or too far into one statement, to be shown. A tree takes kilobytes
/// for each token of those. Where the branches of an `#if` each open or close a brace, only the first is kept.
fn thinned(text: &str) -> Vec<u8> {
    let blank = |bytes: &mut [u8]| bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    let (mut bytes, mut braces, mut brackets, mut length) = (text.as_bytes().to_vec(), 0usize, 0usize, 0);
    // For each open `#if`, the braces that were open before it, and the position of the one whose branches are left out.
    let (mut conditionals, mut left_out, mut directive_end, mut previous) = (Vec::new(), None, 0, "");
    for (start, piece) in text::pieces(text) {
        match (std::mem::replace(&mut previous, piece), piece) {
            ("#", "if" | "ifdef" | "ifndef") => conditionals.push(braces),
            ("#", "else" | "elif") if conditionals.last().is_some_and(|&before| before != braces) => {
                left_out = left_out.or(Some(conditionals.len()));
            }
            ("#", "endif") => {
                left_out = left_out.filter(|&level| level < conditionals.len());
                conditionals.pop();
            }
            (_, "#") if start >= directive_end => {
                directive_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
            }
            _ if left_out.is_some() && start >= directive_end => {
                blank(&mut bytes[start..start + piece.len()]);
                continue;
            }
            (_, "}") => braces = braces.saturating_sub(1),
            (_, ")" | "]") => brackets = brackets.saturating_sub(1),
            _ => {}
        }
        if matches!(piece, "{" | "}" | ";" | "#") {
            (length, brackets) = (0, 0);
        }
        if braces + brackets > MAX_QUERY_DEPTH as usize || length >= MAX_STATEMENT_PIECES {
            blank(&mut bytes[start..start + piece.len()]);
        } else {
            length += 1;
        }
        braces += usize::from(piece == "{");
        brackets += usize::from(matches!(piece, "(" | "["));
    }
    bytes
}

fn tree_of(document: &Document) -> Option<&Tree> {
    document.tree.get_or_init(|| parse(&document.text)).as_ref()
}

/// The captures of each match, by name.
fn matches<'a>(query: &'a Query, text: &str, tree: &'a Tree, most: usize) -> Vec<Vec<(&'a str, Node<'a>)>> {
    let (mut cursor, mut all) = (QueryCursor::new(), Vec::new());
    cursor.set_max_start_depth(Some(MAX_QUERY_DEPTH)).set_match_limit(MAX_OPEN_MATCHES);
    cursor.matches(query, tree.root_node(), text.as_bytes()).take(most).for_each(|found| {
        all.push(found.captures().iter().map(|it| (query.capture_names()[it.index as usize], it.node)).collect());
    });
    all
}

pub(crate) fn outline(workspace: &Workspace, params: DocumentSymbolParams) -> Option<Vec<Symbol>> {
    let document = workspace.document(&params.text_document.uri)?;
    Some(symbols(&document.text, tree_of(document)?, MAX_OUTLINED))
}

pub(crate) fn symbols(text: &str, tree: &Tree, most: usize) -> Vec<Symbol> {
    let lines = Lines::of(text);
    let symbol = |captures: Vec<(&str, Node)>| {
        let (_, name) = captures.iter().find(|(capture, name)| *capture == "name" && !name.byte_range().is_empty())?;
        let (kind, whole) = captures.iter().find_map(|(it, node)| Some((it.strip_prefix("definition.")?, node)))?;
        Some(Symbol {
            name: text.get(name.byte_range())?.to_owned(),
            kind: symbol_kind(kind),
            range: lines.range(whole.byte_range()),
            selection_range: lines.range(name.byte_range()),
            children: Vec::new(),
        })
    };
    let mut symbols: Vec<_> = matches(&OUTLINE, text, tree, most).into_iter().filter_map(symbol).collect();
    symbols.sort_by_key(|symbol| (symbol.range.start, Reverse(symbol.range.end), symbol.selection_range.start));
    let mut roots = Vec::new();
    symbols.into_iter().for_each(|symbol| insert(&mut roots, symbol, 0));
    roots
}

/// Puts `symbol` into the last of `siblings` if that holds it, and otherwise after it.
fn insert(siblings: &mut Vec<Symbol>, symbol: Symbol, depth: usize) {
    let holds = |outer: &Symbol| {
        let is_leaf = matches!(outer.kind, SymbolKind::FIELD | SymbolKind::VARIABLE);
        symbol.range.end <= outer.range.end && symbol.range != outer.range && !is_leaf
    };
    match siblings.last_mut() {
        Some(outer) if holds(outer) && depth < MAX_NESTING => insert(&mut outer.children, symbol, depth + 1),
        _ => siblings.push(symbol),
    }
}

fn symbol_kind(capture: &str) -> SymbolKind {
    match capture {
        "namespace" | "technique" => SymbolKind::NAMESPACE,
        "struct" | "buffer" => SymbolKind::STRUCT,
        "class" | "type" => SymbolKind::CLASS,
        "enum" => SymbolKind::ENUM,
        "enumerator" => SymbolKind::ENUM_MEMBER,
        "macro" => SymbolKind::CONSTANT,
        "function" => SymbolKind::FUNCTION,
        "field" => SymbolKind::FIELD,
        _ => SymbolKind::VARIABLE,
    }
}

pub(crate) fn folds(workspace: &Workspace, params: FoldingRangeParams) -> Option<Vec<FoldingRange>> {
    let document = workspace.document(&params.text_document.uri)?;
    let (mut folds, mut open_conditionals) = (Vec::<FoldingRange>::new(), Vec::new());
    for (_, node) in matches(&FOLDS, &document.text, tree_of(document)?, MAX_MATCHES).into_iter().flatten() {
        let (first, last) = (node.start_position().row as u32, node.end_position().row as u32);
        let fold = |start_line, end_line, kind| FoldingRange { start_line, end_line, kind, ..FoldingRange::default() };
        let comment = Some(FoldingRangeKind::Comment);
        match node.kind() {
            "preproc_if" => open_conditionals.push(first),
            branch @ ("preproc_else" | "preproc_endif") => {
                let start = open_conditionals.pop();
                folds.extend(start.map(|start| fold(start, first.saturating_sub(1), Some(FoldingRangeKind::Region))));
                open_conditionals.extend((branch == "preproc_else").then_some(first));
            }
            "comment" if !starts_line(&document.text, node) => {}
            "comment" => match folds.last_mut().filter(|run| run.kind == comment && run.end_line + 1 == first) {
                Some(run) => run.end_line = last,
                None => folds.push(fold(first, last, comment)),
            },
            "case_statement" => folds.push(fold(first, last, None)),
            // The line of the closing bracket stays in sight, as it may open the next fold.
            _ => folds.push(fold(first, last.saturating_sub(1), None)),
        }
    }
    folds.retain(|fold| fold.end_line > fold.start_line);
    folds.sort_by_key(|fold| fold.start_line);
    Some(folds)
}

fn starts_line(text: &str, node: Node) -> bool {
    let start = node.start_byte();
    text.as_bytes()[start - node.start_position().column..start].iter().all(u8::is_ascii_whitespace)
}

pub(crate) fn selections(workspace: &Workspace, params: SelectionRangeParams) -> Option<Vec<SelectionRange>> {
    let document = workspace.document(&params.text_document.uri)?;
    let (root, lines) = (tree_of(document)?.root_node(), Lines::of(&document.text));
    let around = |position| {
        let offset = lines.offset(position)?;
        let innermost = root.named_descendant_for_byte_range(offset, offset)?;
        // A node finds its parent by searching from the root.
        let inwards = Vec::from_iter(std::iter::successors(Some(root), |node| {
            node.child_with_descendant(innermost).filter(|_| *node != innermost)
        }));
        let mut ranges = Vec::from_iter(inwards.iter().rev().take(2 * MAX_NESTING).map(Node::byte_range));
        ranges.retain(|bytes| (bytes.start..=bytes.end).contains(&offset));
        ranges.dedup();
        let nest =
            |parent: Option<_>, bytes| Some(SelectionRange { range: lines.range(bytes), parent: parent.map(Box::new) });
        ranges.into_iter().rev().fold(None, nest)
    };
    let empty = |position| SelectionRange { range: Range::new(position, position), parent: None };
    Some(params.positions.into_iter().map(|position| around(position).unwrap_or_else(|| empty(position))).collect())
}
