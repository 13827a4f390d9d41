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
            Mention::Expr(expr) => match self[expr].kind {
                ExprKind::Name(name) => test(name),
                _ => self.any_part(expr, |part| self.any_name(part, test)),
            },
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
            PathRoot::Decltype(expr) => self.any_name(Mention::Expr(expr), test),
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
            BaseType::Decltype(expr) => self.any_name(Mention::Expr(expr), test),
        };
        let mut sizes = self[self[id].dimensions].iter().filter_map(|size| size.length);
        base || sizes.any(|size| self.any_name(Mention::Expr(size), test))
    }

    /// Whether any of the operands, types and paths that an expression is made of passes `test`.
    pub fn any_part(&self, id: ExprId, mut test: impl FnMut(Mention) -> bool) -> bool {
        use ExprKind::*;
        let listed = |list: List<ExprId>| self[list].iter().copied().map(Mention::Expr);
        match self[id].kind {
            Bool(_) | Integer { .. } | Float { .. } | Character(_) | String(_) | This | Name(_) => false,
            Path(path) => test(Mention::Path(path)),
            Parenthesized(only) | Unary { operand: only, .. } | Member { base: only, .. } | SizeOfValue(only) => {
                test(Mention::Expr(only))
            }
            MemberPath { base, path } => test(Mention::Expr(base)) || test(Mention::Path(path)),
            Binary { left, right, .. }
            | Comma { left, right }
            | Assign { target: left, value: right, .. }
            | Index { base: left, index: right } => test(Mention::Expr(left)) || test(Mention::Expr(right)),
            Conditional { condition, if_true, if_false } => {
                [condition, if_true, if_false].map(Mention::Expr).into_iter().any(test)
            }
            Call { callee, arguments } => test(Mention::Expr(callee)) || listed(arguments).any(test),
            Construct { ty, arguments } => test(Mention::Type(ty)) || listed(arguments).any(test),
            Cast { ty, operand } => test(Mention::Type(ty)) || test(Mention::Expr(operand)),
            SizeOfType(ty) => test(Mention::Type(ty)),
            InitializerList(items) => listed(items).any(test),
        }
    }
}
