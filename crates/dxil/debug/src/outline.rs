//! What debug information needs from the syntax tree: where scopes begin and end, and how types were written.

use std::cmp::Reverse;

use hlslc_source::{SourceMap, Span, Symbol};
use hlslc_syntax::ast::{self, Ast, BaseType, Condition, DeclKind, Name, StmtKind};
use hlslc_walk::trace::Nesting;
use rustc_hash::FxHashMap;

/// A function with a body, or a block inside one. A template counts once, however often it is instantiated.
#[derive(Debug)]
struct Region {
    /// A function's runs from its name to its closing brace.
    span: Span,
    /// The offset of a function's opening brace.
    body: Option<u32>,
    /// The region around it in the same file.
    outer: Option<usize>,
}

/// How a declaration writes its type.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spelling {
    /// How many array dimensions follow the name.
    pub dimensions: usize,
    pub base: Base,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Base {
    /// A built-in name such as `float3`.
    Numeric,
    /// A name that may be a typedef, and where it is used.
    Named(Name),
    #[default]
    Other,
}

#[derive(Debug, Default)]
pub struct Outline {
    /// In the order of their offsets.
    regions: Vec<Region>,
    /// Of variables, fields, parameters and results, by their names and the offsets of those.
    spellings: FxHashMap<(Symbol, u32), Spelling>,
    /// The typedefs of each name, in order of declaration.
    aliases: FxHashMap<Symbol, Vec<(Name, Spelling)>>,
}

impl Outline {
    pub fn of(ast: &Ast) -> Outline {
        let mut outline = Outline::default();
        ast.decls.iter().for_each(|(_, decl)| outline.add_declaration(ast, decl));
        let blocks = ast.stmts.iter().filter(|(_, stmt)| is_scope(stmt.kind));
        let mut bodies: Vec<u32> = outline.regions.iter().filter_map(|function| function.body).collect();
        bodies.sort_unstable();
        let inner = blocks.filter(|(_, stmt)| bodies.binary_search(&stmt.span.start).is_err());
        outline.regions.extend(inner.map(|(_, stmt)| Region { span: stmt.span, body: None, outer: None }));
        outline.regions.sort_by_key(|region| (region.span.start, Reverse(region.span.end)));
        // All that one macro expands to has one offset.
        outline.regions.dedup_by_key(|region| region.span.start);
        for index in 1..outline.regions.len() {
            outline.regions[index].outer = outline.around(index - 1, outline.regions[index].span.start);
        }
        outline
    }

    fn add_declaration(&mut self, ast: &Ast, decl: &ast::Decl) {
        match decl.kind {
            DeclKind::Variable(variable) => self.add_spelling(ast, decl.name, variable.ty),
            DeclKind::Alias(ty) => self.aliases.entry(decl.name.symbol).or_default().push((decl.name, spell(ast, ty))),
            DeclKind::Function(function) => {
                self.add_spelling(ast, decl.name, function.return_type);
                ast[function.parameters]
                    .iter()
                    .for_each(|parameter| self.add_spelling(ast, parameter.name, parameter.ty));
                let region = |body: Span| Region { span: decl.name.span.to(body), body: Some(body.start), outer: None };
                self.regions.extend(function.body.map(|body| region(ast[body].span)));
            }
            _ => {}
        }
    }

    fn add_spelling(&mut self, ast: &Ast, name: Name, ty: ast::TypeId) {
        self.spellings.insert((name.symbol, name.span.start), spell(ast, ty));
    }

    pub(crate) fn spelling(&self, name: Symbol, span: Span) -> Spelling {
        self.spellings.get(&(name, span.start)).copied().unwrap_or_default()
    }

    /// The typedef that `used` most likely means. It only names a type that is known already, so a miss does no harm.
    pub(crate) fn alias(&self, used: Name, files: &SourceMap) -> Option<(Name, Spelling)> {
        let function = self.nesting(used.span.start, files).function;
        let is_visible = |alias: &&(Name, Spelling)| match self.nesting(alias.0.span.start, files).function {
            None => true,
            home => home == function && alias.0.span.start <= used.span.start,
        };
        let mut visible = self.aliases.get(&used.symbol)?.iter().filter(is_visible);
        visible.clone().rfind(|alias| alias.0.span.start <= used.span.start).or_else(|| visible.next()).copied()
    }

    /// The opening brace of the function whose name is at `offset`.
    pub(crate) fn body_of(&self, offset: u32) -> Option<u32> {
        self.regions[self.regions.binary_search_by_key(&offset, |region| region.span.start).ok()?].body
    }

    /// Looks through any `#include` that led to `offset`.
    pub fn nesting(&self, offset: u32, files: &SourceMap) -> Nesting {
        let included_at = |&offset: &u32| Some(files.file(files.file_at(offset)?).included_at.start);
        let mut nesting = Nesting::default();
        for offset in std::iter::successors(Some(offset), included_at) {
            let latest = self.regions.partition_point(|region| region.span.start <= offset).checked_sub(1);
            let innermost = latest.and_then(|latest| self.around(latest, offset));
            for region in std::iter::successors(innermost, |&index| self.regions[index].outer) {
                let Region { span, body, .. } = self.regions[region];
                if body.is_some() {
                    return Nesting { function: Some(span.start), ..nesting };
                }
                nesting.blocks.push(span.start);
            }
        }
        Nesting::default()
    }

    /// The first region that holds `offset`, going outwards from one that starts no later.
    fn around(&self, innermost: usize, offset: u32) -> Option<usize> {
        std::iter::successors(Some(innermost), |&index| self.regions[index].outer)
            .find(|&index| offset < self.regions[index].span.end)
    }
}

fn is_scope(kind: StmtKind) -> bool {
    match kind {
        StmtKind::Block(_) | StmtKind::For { .. } => true,
        StmtKind::If { condition, .. }
        | StmtKind::While { condition, .. }
        | StmtKind::Switch { selector: condition, .. } => {
            matches!(condition, Condition::Variable(_))
        }
        _ => false,
    }
}

fn spell(ast: &Ast, ty: ast::TypeId) -> Spelling {
    let base = match ast[ty].base {
        BaseType::Numeric(..) => Base::Numeric,
        BaseType::Named(path) => ast[ast[path].segments].last().map_or(Base::Other, |last| Base::Named(last.name)),
        _ => Base::Other,
    };
    Spelling { dimensions: ast[ty].dimensions.len(), base }
}
