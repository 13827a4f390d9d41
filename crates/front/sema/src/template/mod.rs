//! Templates of functions, structs, aliases and variables.
//!
//! A template is kept as syntax. An instance is made by checking that syntax in a scope that binds the parameters: a
//! struct when its members are first needed, a function's body after the whole file, if it is called. That scope sees
//! only what was declared before the template, which gives the two phases of C++'s name lookup.

mod arguments;
mod builtin;
mod deduce;
mod function;
mod instance;
mod outlying;
mod rules;
mod specialization;
mod term;
mod voucher;

use std::collections::VecDeque;
use std::ops::Index;
use std::sync::Arc;

use hlslc_hl::{FunctionId, StructId, TypeId};
use hlslc_source::{Arena, Code, Freeze, LayeredMap, List, Span, Symbol, define_id};
use hlslc_syntax::ast::{self, DeclKind};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::{SmallVec, smallvec};

pub(crate) use self::builtin::BuiltinTemplate;
use crate::names::{Callable, Entity, OverloadSetId, ScopeId, Vantage, Wanted};
use crate::{Checked, Checker, Qualified};

define_id!(pub TemplateId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TemplateValue {
    Type(Qualified),
    Integer(i64),
    /// A constant of this enum.
    Enumerator(i64, TypeId),
    Template(TemplateName),
}

impl TemplateValue {
    /// Without the keywords that do not tell one instance from another.
    pub fn canonical(self) -> Self {
        let TemplateValue::Type(Qualified { ty, is_const, is_reference, .. }) = self else { return self };
        TemplateValue::Type(Qualified { is_const, is_reference, ..Qualified::plain(ty) })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TemplateName {
    Declared(TemplateId),
    Builtin(BuiltinTemplate),
}

pub(crate) type Values = SmallVec<[TemplateValue; 4]>;

/// A declaration with its template parameters, and where it is written.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub parameters: List<ast::TemplateParameter>,
    pub decl: ast::DeclId,
    pub vantage: Vantage,
}

#[derive(Clone)]
pub(crate) struct Template {
    pub primary: Pattern,
    /// Any of its declarations may give defaults.
    declarations: SmallVec<[Pattern; 1]>,
    /// Partial specialisations of a struct or variable.
    specializations: Vec<Pattern>,
    outlying_members: Vec<outlying::OutlyingMember>,
    /// Each with the pattern that it was made from.
    defined_structs: Vec<(StructId, Pattern)>,
    /// For a function: the set that also holds its other declarations.
    overloads: Option<OverloadSetId>,
    /// It is a member of one instance of a struct template, in place of the one that the template gives.
    is_replacement: bool,
}

impl Template {
    /// The default of the parameter at `index`, and the declaration that gives it.
    fn default(&self, ast: &ast::Ast, index: usize) -> Option<(Pattern, ast::TemplateArgument)> {
        self.declarations.iter().find_map(|&pattern| Some((pattern, ast[pattern.parameters].get(index)?.default?)))
    }
}

/// A template with an argument for each parameter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    template: TemplateId,
    pub values: Values,
}

/// How a function comes from a template.
#[derive(Clone, Default)]
pub(crate) struct FunctionOrigin {
    instance: Option<Box<Instance>>,
    /// It is an explicit specialisation, so the template gives it no body.
    is_specialized: bool,
}

/// How a struct comes from a template.
#[derive(Clone, Default)]
pub(crate) struct StructOrigin {
    instance: Option<Instance>,
    /// The definition of a struct in a struct template, until its members are needed.
    postponed: Option<(ast::DeclId, Vantage)>,
}

impl StructOrigin {
    /// Tells whether another definition was waiting.
    pub fn postpone(&mut self, definition: Option<(ast::DeclId, Vantage)>) -> bool {
        std::mem::replace(&mut self.postponed, definition).is_some()
    }
}

/// A function whose body is wanted, with the place and the depth of instantiation that first asked for it.
#[derive(Clone, Copy)]
struct Request {
    function: FunctionId,
    span: Span,
    depth: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Templates {
    all: Arena<TemplateId, Template>,
    entities: LayeredMap<Instance, Entity>,
    full_specializations: FxHashMap<Instance, Pattern>,
    /// `None` where the arguments do not fit the signature.
    functions: LayeredMap<Instance, Option<FunctionId>>,
    /// The explicit specialisations among those, which hold for every declaration of their template.
    specialized_functions: FxHashMap<(OverloadSetId, Values), Vec<FunctionId>>,
    requests: VecDeque<Request>,
    /// For each of those, the place of the request and the function that holds that place.
    requested_from: LayeredMap<FunctionId, (Span, Option<FunctionId>)>,
    voucher: Option<Arc<voucher::Voucher>>,
    /// Gathered only for a voucher.
    callees: Option<FxHashSet<Symbol>>,
    terms: term::Terms,
    /// By the result, and then the parameters.
    function_types: FxHashMap<Values, TypeId>,
    unused_statics: outlying::UnusedStatics,
    depth: u32,
    instance_count: u32,
}

impl Freeze for Templates {
    fn freeze(&mut self) -> usize {
        let instances = self.entities.freeze() + self.functions.freeze() + self.requested_from.freeze();
        self.all.len() * size_of::<Template>() + instances
    }
}

impl Index<TemplateId> for Templates {
    type Output = Template;

    fn index(&self, id: TemplateId) -> &Template {
        &self.all[id]
    }
}

impl Checker<'_> {
    pub fn declare_template(&mut self, parameters: List<ast::TemplateParameter>, id: ast::DeclId) -> Checked<()> {
        let decl = &self.ast[id];
        let pattern = Pattern { parameters, decl: id, vantage: self.declared.scopes.vantage(self.scope()) };
        if let Some(entity) = self.inline_template(decl.name) {
            return self.declare(decl.name, entity);
        }
        self.check_template_header(pattern)?;
        if self.declare_outlying_member(pattern)? {
            return Ok(());
        }
        match (decl.kind, decl.specialization) {
            (DeclKind::Function(function), _) if parameters.is_empty() => self.specialize_function(id, function, true),
            (DeclKind::Function(_), None) => self.declare_function_template(pattern),
            (DeclKind::Record(_) | DeclKind::Variable(_), Some(arguments)) => {
                self.add_specialization(pattern, arguments)
            }
            _ if parameters.is_empty() => self.try_decl(id),
            (DeclKind::Record(_) | DeclKind::Variable(_) | DeclKind::Alias(_), None) => self.declare_primary(pattern),
            _ => self.fail(Code::InvalidTemplate, decl.name.span, "this cannot be a template"),
        }
    }

    fn add_template(&mut self, pattern: Pattern) -> TemplateId {
        self.declared.templates.all.push(Template {
            primary: pattern,
            declarations: smallvec![pattern],
            specializations: Vec::new(),
            outlying_members: Vec::new(),
            defined_structs: Vec::new(),
            overloads: None,
            is_replacement: false,
        })
    }

    fn declare_function_template(&mut self, pattern: Pattern) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let (home, scope) = self.home_of(decl)?;
        let template = self.add_template(Pattern { vantage: self.declared.scopes.vantage(scope), ..pattern });
        self.add_overload(home, decl.name, Callable::Template(template))?;
        self.declared.templates.all[template].overloads =
            self.declared_overloads(home, decl.name.symbol).map(|all| all.set);
        self.declared.templates.all[template].is_replacement = self.is_replacing(home);
        Ok(())
    }

    fn declare_primary(&mut self, pattern: Pattern) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let (home, scope) = self.home_of(decl)?;
        let pattern = Pattern { vantage: self.declared.scopes.vantage(scope), ..pattern };
        let is_replacement = self.is_replacing(home);
        match self.declared.scopes.declared(home, decl.name.symbol, Wanted::Anything) {
            Some(Entity::Template(earlier)) if is_replacement => {
                self.check_same_parameters(earlier, pattern)?;
                let template = &mut self.declared.templates.all[earlier];
                (template.primary, template.is_replacement) = (pattern, true);
                template.specializations.clear();
                Ok(())
            }
            Some(Entity::Template(earlier)) if self.declared.templates[earlier].is_replacement => Ok(()),
            Some(Entity::Template(earlier))
                if self.is_forward(pattern) || self.is_forward(self.declared.templates[earlier].primary) =>
            {
                self.check_same_parameters(earlier, pattern)?;
                self.declared.templates.all[earlier].declarations.push(pattern);
                if !self.is_forward(pattern) {
                    self.declared.templates.all[earlier].primary = pattern;
                }
                Ok(())
            }
            None if decl.qualifier.is_some() => self.no_declaration(decl.name),
            _ => {
                self.require_trailing_template_defaults(pattern);
                let template = self.add_template(pattern);
                self.in_scope(home, |checker| checker.declare(decl.name, Entity::Template(template)))
            }
        }
    }

    /// Whether a declaration here of a member of `home` is for one instance, in place of what its template gives.
    fn is_replacing(&self, home: ScopeId) -> bool {
        self.declared.scopes.is_generic(home) && !self.declared.scopes.is_generic(self.scope())
    }

    fn is_forward(&self, pattern: Pattern) -> bool {
        matches!(self.ast[pattern.decl].kind, DeclKind::Record(ast::Record { members: None, .. }))
    }

    /// The template that a specialisation or an explicit instantiation names, and the scope of its other names.
    fn named_template(&mut self, decl: &ast::Decl) -> Checked<(TemplateId, ScopeId)> {
        let (_, scope) = self.home_of(decl)?;
        let found = self.declared.scopes.visible(scope, decl.name.symbol, Wanted::Anything);
        match self.usable(found, decl.name)?.and_then(|entity| self.as_template(entity)) {
            Some(TemplateName::Declared(template)) => Ok((template, scope)),
            _ => self.not_a_declared_template(decl.name),
        }
    }

    pub fn no_declaration(&mut self, name: ast::Name) -> Checked<()> {
        let message = format!("this definition of '{}' matches no declaration", self.text(name.symbol));
        self.fail(Code::NoDeclaration, name.span, message)
    }

    pub fn not_a_declared_template<T>(&mut self, name: ast::Name) -> Checked<T> {
        self.fail(Code::NotATemplate, name.span, format!("'{}' is not a template", self.text(name.symbol)))
    }

    /// `template struct S<int>;` or `template float f<float>(float);`
    pub fn instantiate_explicitly(&mut self, id: ast::DeclId) -> Checked<()> {
        let decl = &self.ast[id];
        if let DeclKind::Function(function) = decl.kind {
            return self.specialize_function(id, function, false);
        }
        let (template, _) = self.named_template(decl)?;
        let values = self.template_arguments(decl.specialization.unwrap_or_default())?;
        let instance = self.instantiate(template, &values, decl.name.span)?;
        instance.as_type().map_or(Ok(()), |ty| self.require_complete(ty.ty, decl.name.span))
    }

    /// Inside an instance of a struct template, its own name may also take arguments.
    pub fn as_template(&self, entity: Entity) -> Option<TemplateName> {
        match entity {
            Entity::Template(template) => Some(TemplateName::Declared(template)),
            Entity::BuiltinTemplate(template) => Some(TemplateName::Builtin(template)),
            Entity::Tag(ty) => self.instance_of(ty).map(|instance| TemplateName::Declared(instance.template)),
            _ => None,
        }
    }
}
