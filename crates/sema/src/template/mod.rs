//! Templates of functions, structs, aliases and variables.
//!
//! A template is kept as syntax. An instance is made by checking that syntax in a scope that binds the parameters: a
//! struct when its members are first needed, a function's body after the whole file, if it is called.

mod arguments;
mod deduce;
mod function;
mod instance;
mod rules;

use std::collections::VecDeque;
use std::ops::Index;

use hlslc_hl::{FunctionId, StructId};
use hlslc_source::{Arena, List, Span, define_id};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast::{self, DeclKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::names::{Callable, Entity, Horizon, OverloadsId, ScopeId, Wanted};
use crate::{Checked, Checker, Qualified};

define_id!(pub TemplateId);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TemplateValue {
    Type(Qualified),
    Integer(i64),
    Template(TemplateId),
}

pub(crate) type Values = SmallVec<[TemplateValue; 4]>;

/// A declaration with its template parameters, and the scope around them.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    pub parameters: List<ast::TemplateParameter>,
    pub decl: ast::DeclId,
    pub scope: ScopeId,
    horizon: Horizon,
}

pub(crate) struct Template {
    pub primary: Pattern,
    /// The first declaration, which may have defaults that the definition does not repeat.
    first: Pattern,
    /// Partial and full specialisations of a struct or variable.
    specializations: Vec<Pattern>,
    /// Members of a struct that are defined outside it.
    outlying_members: Vec<Pattern>,
    defined_structs: Vec<StructId>,
    /// For a function: the set that also holds its other declarations.
    overloads: Option<OverloadsId>,
}

/// A template with an argument for each parameter.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Instance {
    template: TemplateId,
    values: Values,
}

#[derive(Default)]
pub(crate) struct Templates {
    all: Arena<TemplateId, Template>,
    entities: FxHashMap<Instance, Entity>,
    /// `None` where the arguments do not fit the signature.
    functions: FxHashMap<Instance, Option<FunctionId>>,
    /// Functions whose bodies are wanted, each with the depth of the request.
    requests: VecDeque<(FunctionId, u32)>,
    /// For each of those, the place of the request and the function that holds that place.
    requested_from: FxHashMap<FunctionId, (Span, Option<FunctionId>)>,
    /// The parameters in force while a member is defined outside its struct.
    outlying_parameters: Option<(List<ast::TemplateParameter>, ScopeId)>,
    depth: u32,
    instance_count: u32,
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
        if !self.since(HlslVersion::V2021) {
            return self.fail("language-version", decl.span, "templates need HLSL 2021 or later");
        }
        let horizon = Horizon { functions: self.functions.len() as u32, templates: self.templates.all.len() as u32 };
        let pattern = Pattern { parameters, decl: id, scope: self.scope, horizon };
        self.check_template_header(pattern)?;
        if !parameters.is_empty()
            && let Some(owner) = self.outlying_owner(id)?
        {
            self.add_outlying_member(owner, pattern);
            return Ok(());
        }
        match (decl.kind, decl.specialization) {
            (DeclKind::Function(function), _) if parameters.is_empty() => self.specialize_function(id, function),
            (DeclKind::Function(_), None) => self.declare_function_template(pattern),
            (DeclKind::Record(_) | DeclKind::Variable(_), Some(arguments)) => {
                self.add_specialization(pattern, arguments)
            }
            _ if parameters.is_empty() => self.try_decl(id),
            (DeclKind::Record(_) | DeclKind::Variable(_) | DeclKind::Alias(_), None) => self.declare_primary(pattern),
            _ => self.fail("invalid-template", decl.name.span, "this cannot be a template"),
        }
    }

    fn add_template(&mut self, pattern: Pattern) -> TemplateId {
        self.templates.all.push(Template {
            primary: pattern,
            first: pattern,
            specializations: Vec::new(),
            outlying_members: Vec::new(),
            defined_structs: Vec::new(),
            overloads: None,
        })
    }

    fn declare_function_template(&mut self, pattern: Pattern) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let (home, scope) = self.home_of(decl)?;
        let template = self.add_template(Pattern { scope, ..pattern });
        self.add_overload(home, decl.name, Callable::Template(template))?;
        self.templates.all[template].overloads = self.declared_overloads(home, decl.name.symbol);
        Ok(())
    }

    fn declare_primary(&mut self, pattern: Pattern) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let (home, scope) = self.home_of(decl)?;
        let pattern = Pattern { scope, ..pattern };
        match self.scopes.declared(home, decl.name.symbol, Wanted::Anything) {
            Some(Entity::Template(earlier)) if self.is_forward(pattern) => self.check_same_parameters(earlier, pattern),
            Some(Entity::Template(earlier)) if self.is_forward(self.templates[earlier].primary) => {
                self.check_same_parameters(earlier, pattern)?;
                self.templates.all[earlier].primary = pattern;
                Ok(())
            }
            _ => {
                self.require_trailing_template_defaults(pattern);
                let template = self.add_template(pattern);
                self.declare(decl.name, Entity::Template(template))
            }
        }
    }

    fn is_forward(&self, pattern: Pattern) -> bool {
        matches!(self.ast[pattern.decl].kind, DeclKind::Record(ast::Record { members: None, .. }))
    }

    /// The template that a specialisation or an explicit instantiation names.
    fn named_template(&mut self, decl: &ast::Decl) -> Checked<TemplateId> {
        let (_, scope) = self.home_of(decl)?;
        let found = self.scopes.visible(scope, decl.name.symbol, Wanted::Anything);
        match self.usable(found, decl.name)?.and_then(|entity| self.as_template(entity)) {
            Some(template) => Ok(template),
            None => self.fail(
                "not-a-template",
                decl.name.span,
                format!("'{}' is not a template", self.text(decl.name.symbol)),
            ),
        }
    }

    fn add_specialization(&mut self, pattern: Pattern, arguments: List<ast::TemplateArgument>) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let template = self.named_template(decl)?;
        self.check_partial_specialization(template, pattern, arguments)?;
        if self.is_forward(pattern) {
            return Ok(());
        }
        self.templates.all[template].specializations.push(pattern);
        if !pattern.parameters.is_empty() {
            return Ok(());
        }
        let values = self.template_values(arguments)?;
        let Some(ty) = self.instantiate(template, &values, decl.name.span)?.as_type() else { return Ok(()) };
        if self.templates[template]
            .defined_structs
            .iter()
            .any(|&id| self.program.types.get(ty.ty) == hlslc_hl::Type::Struct(id))
        {
            return self.fail(
                "redefinition",
                decl.name.span,
                format!("'{}' is already defined", self.type_name(ty.ty)),
            );
        }
        self.require_complete(ty.ty, decl.name.span)
    }

    /// `template struct S<int>;` or `template float f<float>(float);`
    pub fn instantiate_explicitly(&mut self, id: ast::DeclId) -> Checked<()> {
        let decl = &self.ast[id];
        if let DeclKind::Function(function) = decl.kind {
            return self.specialize_function(id, function);
        }
        let template = self.named_template(decl)?;
        let values = self.template_values(decl.specialization.unwrap_or_default())?;
        let instance = self.instantiate(template, &values, decl.name.span)?;
        instance.as_type().map_or(Ok(()), |ty| self.require_complete(ty.ty, decl.name.span))
    }

    /// Inside an instance of a struct template, its own name may also take arguments.
    pub fn as_template(&self, entity: Entity) -> Option<TemplateId> {
        match entity {
            Entity::Template(template) => Some(template),
            Entity::Tag(ty) => self.instance_of(ty).map(|instance| instance.template),
            _ => None,
        }
    }
}
