//! Instances of struct, alias and variable templates.

use hlslc_hl::{self as hl, StructId, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_syntax::ast::{self, DeclKind};

use super::arguments::shown_arguments;
use super::deduce::Deduced;
use super::{Instance, TemplateId, TemplateValue, Values};
use crate::names::Entity;
use crate::{Checked, Checker};

/// As in DXC.
const MAX_DEPTH: u32 = 256;
/// Stops templates that multiply without nesting deeply.
const MAX_INSTANCES: u32 = 100_000;

impl<'a> Checker<'a> {
    pub fn instance_of(&self, ty: TypeId) -> Option<&Instance> {
        let Type::Struct(id) = self.program.types.get(ty) else { return None };
        self.declared.records.get(id)?.origin.instance.as_ref()
    }

    /// Whether `scope` is in an instance of a struct template, whose methods are checked only if they are called.
    pub fn is_in_instance(&self, scope: hl::Scope) -> bool {
        let hl::Scope::Struct(id) = scope else { return false };
        self.declared.records.get(id).is_some_and(|record| record.origin.instance.is_some())
            || self.is_in_instance(self.program.types[id].scope)
    }

    pub fn is_instantiating(&self) -> bool {
        self.declared.templates.depth > 0
    }

    /// Runs one step of instantiation, within the limits.
    pub(super) fn deeper<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.declared.templates.instance_count += 1;
        if self.declared.templates.depth >= MAX_DEPTH || self.declared.templates.instance_count > MAX_INSTANCES {
            return self.aloud(|checker| checker.exceed_limit(span));
        }
        self.declared.templates.depth += 1;
        let result = step(self);
        self.declared.templates.depth -= 1;
        result
    }

    #[cold]
    fn exceed_limit<T>(&mut self, span: Span) -> Checked<T> {
        if self.declared.templates.instance_count > MAX_INSTANCES {
            self.diagnostics.check()?;
            return self.fail(
                Code::TemplateLimit,
                span,
                format!("more than {MAX_INSTANCES} templates are instantiated"),
            );
        }
        // Siblings of the instance that went too deep would each take as long to fail.
        self.declared.templates.instance_count = MAX_INSTANCES;
        self.fail(Code::TemplateLimit, span, format!("templates are instantiated more than {MAX_DEPTH} deep"))
    }

    /// An argument for each parameter, in the form that identifies it.
    pub(super) fn with_defaults(
        &mut self,
        template: TemplateId,
        given: &[TemplateValue],
        span: Span,
    ) -> Checked<Values> {
        let mut given: Deduced = given.iter().copied().map(Some).collect();
        let primary = self.declared.templates[template].primary;
        if given.len() >= primary.parameters.len() {
            return Ok(self.bind_parameters(primary, primary.parameters.len(), &given, span)?.1);
        }
        self.deeper(span, |checker| {
            // Each declaration gives the defaults of a run of parameters, in terms of its own names for the others.
            while let Some((pattern, _)) = checker.declared.templates[template].default(checker.ast, given.len()) {
                let rest = &checker.ast[pattern.parameters][given.len()..];
                let count = given.len() + rest.iter().take_while(|parameter| parameter.default.is_some()).count();
                let values = checker.bind_parameters(pattern, count, &given, span)?.1;
                if count == primary.parameters.len() {
                    return Ok(values);
                }
                given = values.into_iter().map(Some).collect();
            }
            checker.fail(Code::TemplateArguments, span, "too few template arguments")
        })
    }

    /// What `template<given>` names. A struct is not yet defined.
    pub fn instantiate(&mut self, template: TemplateId, given: &[TemplateValue], span: Span) -> Checked<Entity> {
        let primary = self.declared.templates[template].primary;
        let mut instance = Instance { template, values: self.with_defaults(template, given, span)? };
        if let DeclKind::Alias(_) = self.ast[primary.decl].kind {
            // An alias only abbreviates, so `row_major` and `unorm` pass through it.
            let types =
                instance.values.iter_mut().zip(given).filter(|(_, given)| matches!(given, TemplateValue::Type(_)));
            types.for_each(|(value, &given)| *value = given);
        }
        if let Some(&entity) = self.declared.templates.entities.get(&instance) {
            return Ok(entity);
        }
        let entity = match self.ast[primary.decl].kind {
            DeclKind::Record(_) => {
                let (id, ty) =
                    self.add_struct(self.declared.scopes.owner_at(primary.vantage), self.ast[primary.decl].name);
                self.program.types[id].template_arguments = shown_arguments(&instance.values);
                self.record(id).origin.instance = Some(instance.clone());
                Entity::Tag(ty)
            }
            _ => self.deeper(span, |checker| checker.instantiate_alias_or_variable(&instance, span))?,
        };
        self.declared.templates.entities.insert(instance, entity);
        Ok(entity)
    }

    fn instantiate_alias_or_variable(&mut self, instance: &Instance, span: Span) -> Checked<Entity> {
        let (pattern, scope) = self.choose_pattern(instance, span)?;
        let decl = &self.ast[pattern.decl];
        self.elsewhere(scope, |checker| match decl.kind {
            DeclKind::Alias(ty) => {
                let aliased = checker.resolve_type(ty)?;
                checker.mark_vulkan_alias(decl, aliased.ty);
                Ok(Entity::Alias(aliased))
            }
            DeclKind::Variable(variable) => {
                checker.aloud(|checker| checker.add_global(decl, variable)).map(Entity::Global)
            }
            _ => checker.fail(Code::InvalidTemplate, decl.name.span, "this specialises a template of another kind"),
        })
    }

    /// Defines a struct that has waited until its members are needed: an instance, or a struct declared in one.
    pub fn define_on_demand(&mut self, id: StructId, span: Span) -> Checked<()> {
        let (instance, postponed) = (self.record(id).origin.instance.clone(), self.record(id).origin.postponed.take());
        if instance.is_none() && postponed.is_none() {
            return Ok(());
        }
        self.aloud(|checker| {
            let earlier = checker.diagnostics.as_slice().len();
            let outcome = checker.deeper(span, |checker| match (instance, postponed) {
                (Some(instance), _) => checker.define_instance(id, &instance, span),
                (None, Some((decl, vantage))) => {
                    let scope = checker.declared.scopes.resume(vantage);
                    checker.elsewhere(scope, |checker| checker.define_struct(id, decl))
                }
                (None, None) => Ok(()),
            });
            if checker.diagnostics.as_slice().len() > earlier {
                let ty = checker.program.types.intern(Type::Struct(id));
                let message = format!("in '{}', which is instantiated here", checker.type_name(ty));
                checker.diagnostics.label_after(earlier, span, &message);
            }
            outcome
        })
    }

    fn define_instance(&mut self, id: StructId, instance: &Instance, span: Span) -> Checked<()> {
        let (pattern, scope) = self.choose_pattern(instance, span)?;
        if let DeclKind::Record(ast::Record { members: Some(_), .. }) = self.ast[pattern.decl].kind {
            self.elsewhere(scope, |checker| checker.define_struct(id, pattern.decl))?;
            if !pattern.parameters.is_empty() {
                self.define_outlying_members(instance.template, id, pattern);
            }
        }
        Ok(())
    }
}
