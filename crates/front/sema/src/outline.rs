//! Reads the [`Outline`] off a syntax tree, so that no back end needs that.

use hlslc_hl::outline::{Base, Outline, Spelling};
use hlslc_syntax::ast::{self, Ast, BaseType, Condition, DeclKind, StmtKind};

/// Adds the part of `ast` that was parsed last.
pub fn extend_outline(outline: &mut Outline, ast: &Ast) {
    for decl in ast.decls.added() {
        match decl.kind {
            DeclKind::Variable(variable) => outline.add_spelling(decl.name, spell(ast, variable.ty)),
            DeclKind::Alias(ty) => outline.add_alias(decl.name, spell(ast, ty)),
            DeclKind::Function(function) => {
                outline.add_spelling(decl.name, spell(ast, function.return_type));
                for parameter in &ast[function.parameters] {
                    outline.add_spelling(parameter.name, spell(ast, parameter.ty));
                }
                if let Some(body) = function.body {
                    outline.add_function(decl.name.span, ast[body].span);
                }
            }
            _ => {}
        }
    }
    outline.finish(ast.stmts.added().iter().filter(|stmt| is_scope(stmt.kind)).map(|stmt| stmt.span));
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
