//! Which syntax in a template depends on its parameters.
//!
//! A template is checked with its parameters bound, so types cannot tell. Two rules need to know: only a dependent
//! call finds functions that come after the template, and an unqualified name is not found in a dependent base.

use hlslc_source::{List, Symbol};
use hlslc_syntax::ast::{self, BaseType, DeclKind, ExprKind, Mention, Modifiers};

use super::scopes::Kind;
use super::{Entity, Wanted};
use crate::Checker;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependence {
    None,
    /// Only its value does, as with `N` or `sizeof(T)`.
    Value,
    Type,
}

impl Checker<'_> {
    /// Records how the name that `decl` has just declared depends on the parameters.
    #[inline]
    pub fn note_dependence(&mut self, decl: &ast::Decl) {
        if !self.declared.scopes.is_generic(self.scope()) || decl.qualifier.is_some() {
            return;
        }
        let dependence = match decl.kind {
            DeclKind::Alias(ty) => self.type_dependence(ty),
            DeclKind::Variable(variable) => self.variable_dependence(variable),
            _ => return,
        };
        self.declared.scopes.set_dependence(self.scope(), decl.name.symbol, dependence);
    }

    pub fn note_parameter_dependence(&mut self, parameters: List<ast::Parameter>) {
        if self.declared.scopes.is_generic(self.scope()) {
            for parameter in &self.ast[parameters] {
                let dependence = self.type_dependence(parameter.ty);
                self.declared.scopes.set_dependence(self.scope(), parameter.name.symbol, dependence);
            }
        }
    }

    fn variable_dependence(&mut self, variable: ast::Variable) -> Dependence {
        let ast::Type { base, modifiers, .. } = self.ast[variable.ty];
        let declared = self.type_dependence(variable.ty);
        let is_member = self.declared.scopes.all[self.scope()].kind == Kind::Members;
        match variable.initializer {
            Some(value) if matches!(base, BaseType::Auto) => self.expr_dependence(value),
            _ if is_member && modifiers.contains(Modifiers::STATIC) => declared.max(Dependence::Value),
            // A field is reached through `this`.
            _ if is_member => Dependence::Type,
            Some(value) if declared == Dependence::None && modifiers.contains(Modifiers::CONST) => {
                self.expr_dependence(value).min(Dependence::Value)
            }
            _ => declared,
        }
    }

    pub fn type_dependence(&mut self, ty: ast::TypeId) -> Dependence {
        match self.ast[ty].base {
            _ if !self.declared.scopes.is_generic(self.scope()) => Dependence::None,
            BaseType::Defined(_) => Dependence::Type,
            _ => self.as_type_dependence(Mention::Type(ty)),
        }
    }

    /// Whether `ty` is dependent even without its dimensions.
    pub fn is_element_dependent(&mut self, ty: ast::TypeId) -> bool {
        let mentions = match self.ast[ty].base {
            _ if !self.declared.scopes.is_generic(self.scope()) => Vec::new(),
            BaseType::Matrix(arguments) => self.ast[arguments].iter().map(|&argument| argument.into()).collect(),
            BaseType::Named(path) => vec![Mention::Path(path)],
            _ => Vec::new(),
        };
        mentions.into_iter().any(|mention| self.as_type_dependence(mention) != Dependence::None)
    }

    /// A type is dependent if anything in it is, even a value.
    fn as_type_dependence(&mut self, syntax: Mention) -> Dependence {
        let is_dependent = self.ast.any_name(syntax, &mut |name| self.name_dependence(name) != Dependence::None);
        if is_dependent { Dependence::Type } else { Dependence::None }
    }

    fn name_dependence(&mut self, name: Symbol) -> Dependence {
        self.declared
            .scopes
            .find(self.scope(), name, Wanted::Anything)
            .map_or(Dependence::None, |found| found.dependence)
    }

    pub fn is_dependent_call(&mut self, callee: ast::ExprId, arguments: List<ast::ExprId>) -> bool {
        let mut parts = [&callee].into_iter().chain(&self.ast[arguments]);
        self.declared.scopes.is_generic(self.scope()) && parts.any(|&it| self.expr_dependence(it) == Dependence::Type)
    }

    fn expr_dependence(&mut self, expr: ast::ExprId) -> Dependence {
        // The most that it takes on from its operands, and from the types that it writes.
        let (of_operands, of_types) = match self.ast[expr].kind {
            ExprKind::Name(name) => return self.name_dependence(name),
            ExprKind::This => return self.this_dependence(),
            ExprKind::SizeOfValue(value) if self.expr_dependence(value) == Dependence::Type => {
                return Dependence::Value;
            }
            ExprKind::SizeOfValue(_) => return Dependence::None,
            ExprKind::SizeOfType(_) => (Dependence::None, Dependence::Value),
            ExprKind::Construct { .. } | ExprKind::Cast { .. } => (Dependence::Value, Dependence::Type),
            _ => (Dependence::Type, Dependence::Type),
        };
        let mut greatest = Dependence::None;
        self.ast.any_part(expr, |part| {
            greatest = greatest.max(match part {
                Mention::Expr(operand) => self.expr_dependence(operand).min(of_operands),
                Mention::Type(ty) => self.type_dependence(ty).min(of_types),
                Mention::Path(_) => self.as_type_dependence(part),
            });
            greatest == Dependence::Type
        });
        greatest
    }

    fn this_dependence(&self) -> Dependence {
        let scopes = &self.declared.scopes;
        let members = scopes.ancestors(self.scope()).find(|&scope| scopes.all[scope].kind == Kind::Members);
        if members.is_some_and(|scope| scopes.is_generic(scope)) { Dependence::Type } else { Dependence::None }
    }

    /// The end of a message about a `name` that is unknown here, if it is only out of a template's sight.
    #[cold]
    pub fn out_of_sight(&mut self, name: Symbol) -> Option<&'static str> {
        let scopes: Vec<_> = self.declared.scopes.ancestors(self.scope()).collect();
        scopes.into_iter().find_map(|scope| {
            let kind = self.declared.scopes.all[scope].kind;
            match (kind, self.declared.scopes.declared(scope, name, Wanted::Anything)) {
                (Kind::Members | Kind::Namespace, Some(entity)) if entity != Entity::Invalid => {
                    let is_hidden = self.declared.scopes.visible(self.scope(), name, Wanted::Anything).is_none();
                    is_hidden.then_some("; it is declared only later")
                }
                (Kind::Members, None) if self.declared.scopes.is_generic(scope) => self
                    .declared
                    .scopes
                    .member(scope, name, Wanted::Anything)
                    .map(|_| "; a member of a base that depends on a parameter needs 'this.' or the base's name"),
                _ => None,
            }
        })
    }
}
