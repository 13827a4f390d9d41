//! Finds the source function that contains an offset.

use hlslc_source::{Interner, SourceMap, Span};
use hlslc_syntax::ast::{Ast, Decl, DeclKind};

/// A function with a body. A template counts once, however often it is instantiated.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: String,
    /// From the name to the closing brace.
    pub span: Span,
    /// The offset of the opening brace.
    pub body: u32,
    /// The function around a method of a local struct.
    outer: Option<usize>,
}

/// Every function that a source defines, in the order of their offsets.
#[derive(Debug, Default)]
pub struct Definitions(Vec<Definition>);

impl Definitions {
    pub fn of(ast: &Ast, names: &Interner) -> Definitions {
        let definition = |decl: &Decl| {
            let DeclKind::Function(function) = decl.kind else { return None };
            let body = ast[function.body?].span;
            let name = if function.is_conversion { "operator" } else { names.text(decl.name.symbol) };
            Some(Definition { name: name.to_owned(), span: decl.name.span.to(body), body: body.start, outer: None })
        };
        let mut all = Definitions(ast.decls.iter().filter_map(|(_, decl)| definition(decl)).collect());
        all.0.sort_by_key(|definition| definition.span.start);
        for index in 1..all.0.len() {
            all.0[index].outer = all.around(index - 1, all.0[index].span.start);
        }
        all
    }

    /// The innermost function that holds `offset`, or else the `#include` that led to it.
    pub(crate) fn containing(&self, offset: u32, files: &SourceMap) -> Option<&Definition> {
        let included_at = |&offset: &u32| Some(files.file(files.file_at(offset)?).included_at.start);
        let index = std::iter::successors(Some(offset), included_at).find_map(|offset| {
            self.around(self.0.partition_point(|definition| definition.span.start <= offset).checked_sub(1)?, offset)
        })?;
        Some(&self.0[index])
    }

    /// The function whose name is at `offset`. If one macro defines several there, the one that `symbol` names.
    pub(crate) fn named_at(&self, offset: u32, symbol: &str) -> Option<&Definition> {
        let from = &self.0[self.0.partition_point(|definition| definition.span.start < offset)..];
        let there = from.iter().take_while(|definition| definition.span.start == offset);
        there.max_by_key(|definition| (symbol.contains(&definition.name), definition.name.len()))
    }

    /// The first function that holds `offset`, going outwards from one that starts no later.
    fn around(&self, innermost: usize, offset: u32) -> Option<usize> {
        std::iter::successors(Some(innermost), |&index| self.0[index].outer)
            .find(|&index| offset < self.0[index].span.end)
    }
}
