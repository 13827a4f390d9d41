//! Finds the names that a type or an expression looks up where it is written.

use hlslc_source::{List, Symbol};

use super::{Ast, BaseType, ExprId, ExprKind, PathId, PathRoot, TemplateArgument, TypeId};

/// Syntax that may mention names.
#[derive(Clone, Copy, Debug)]
pub enum Mention {
    Type(TypeId),
    Expr(ExprId),
    Path(PathId),
}

impl From<TemplateArgument> for Mention {
    fn from(argument: TemplateArgument) -> Self {
        match argument {
            TemplateArgument::Type(ty) => Mention::Type(ty),
            TemplateArgument::Value(expr) => Mention::Expr(expr),
        }
    }
}

type Test<'a> = &'a mut dyn FnMut(Symbol) -> bool;

impl Ast {
    /// Whether any name in `syntax` that follows neither `::` nor a dot passes `test`.
    pub fn any_name(&self, syntax: Mention, test: Test) -> bool {
        match syntax {
            Mention::Type(ty) => self.type_names(ty, test),
            Mention::Expr(expr) => self.expr_names(expr, test),
            Mention::Path(path) => self.path_names(path, test),
        }
    }

    fn argument_names(&self, arguments: List<TemplateArgument>, test: Test) -> bool {
        self[arguments].iter().any(|&argument| self.any_name(argument.into(), test))
    }

    fn path_names(&self, id: PathId, test: Test) -> bool {
        let path = &self[id];
        let segments = &self[path.segments];
        let start = match path.root {
            PathRoot::Unqualified => segments.first().is_some_and(|first| test(first.name.symbol)),
            PathRoot::Global => false,
            PathRoot::Decltype(expr) => self.expr_names(expr, test),
        };
        start || segments.iter().any(|segment| self.argument_names(segment.arguments.unwrap_or_default(), test))
    }

    fn type_names(&self, id: TypeId, test: Test) -> bool {
        let base = match self[id].base {
            BaseType::Void | BaseType::Auto | BaseType::String | BaseType::Numeric(..) | BaseType::Defined(_) => false,
            BaseType::Vector(arguments) | BaseType::Matrix(arguments) | BaseType::Function(arguments) => {
                self.argument_names(arguments, test)
            }
            BaseType::Named(path) => self.path_names(path, test),
            BaseType::Decltype(expr) => self.expr_names(expr, test),
        };
        base || self[self[id].dimensions].iter().filter_map(|size| size.length).any(|size| self.expr_names(size, test))
    }

    fn list_names(&self, exprs: &[ExprId], test: Test) -> bool {
        exprs.iter().any(|&expr| self.expr_names(expr, test))
    }

    fn expr_names(&self, id: ExprId, test: Test) -> bool {
        match self[id].kind {
            ExprKind::Bool(_)
            | ExprKind::Integer { .. }
            | ExprKind::Float { .. }
            | ExprKind::Character(_)
            | ExprKind::String(_)
            | ExprKind::This => false,
            ExprKind::Name(name) => test(name),
            ExprKind::Path(path) => self.path_names(path, test),
            ExprKind::Parenthesized(inner)
            | ExprKind::Unary { operand: inner, .. }
            | ExprKind::Member { base: inner, .. }
            | ExprKind::SizeOfValue(inner) => self.expr_names(inner, test),
            ExprKind::MemberPath { base, path } => self.expr_names(base, test) || self.path_names(path, test),
            ExprKind::Binary { left, right, .. }
            | ExprKind::Comma { left, right }
            | ExprKind::Assign { target: left, value: right, .. }
            | ExprKind::Index { base: left, index: right } => self.list_names(&[left, right], test),
            ExprKind::Conditional { condition, if_true, if_false } => {
                self.list_names(&[condition, if_true, if_false], test)
            }
            ExprKind::Call { callee, arguments } => {
                self.expr_names(callee, test) || self.list_names(&self[arguments], test)
            }
            ExprKind::Construct { ty, arguments } => {
                self.type_names(ty, test) || self.list_names(&self[arguments], test)
            }
            ExprKind::Cast { ty, operand } => self.type_names(ty, test) || self.expr_names(operand, test),
            ExprKind::SizeOfType(ty) => self.type_names(ty, test),
            ExprKind::InitializerList(items) => self.list_names(&self[items], test),
        }
    }
}
