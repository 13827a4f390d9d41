//! Instances of struct, alias and variable templates.

use hlslc_hl::{self as hl, StructId, Type, TypeId};
use hlslc_source::{List, Reported, Span};
use hlslc_syntax::ast::{self, DeclKind, TemplateArgument};
use smallvec::SmallVec;

use super::arguments::shown_arguments;
use super::{Instance, Pattern, TemplateId, TemplateValue, Values};
use crate::names::{Entity, ScopeId, Wanted};
use crate::{Checked, Checker};

/// As in DXC.
const MAX_DEPTH: u32 = 256;
/// Stops templates that multiply without nesting deeply.
const MAX_INSTANCES: u32 = 100_000;

impl<'a> Checker<'a> {
    pub(super) fn instance_of(&self, ty: TypeId) -> Option<&Instance> {
        let Type::Struct(id) = self.program.types.get(ty) else { return None };
        self.records.get(&id)?.instance.as_ref()
    }

    /// Whether `scope` is in an instance of a struct template, whose methods are checked only if they are called.
    pub fn is_in_instance(&self, scope: hl::Scope) -> bool {
        let hl::Scope::Struct(id) = scope else { return false };
        self.records.get(&id).is_some_and(|record| record.instance.is_some())
            || self.is_in_instance(self.program.types[id].scope)
    }

    /// Runs one step of instantiation, within the limits.
    pub(super) fn deeper<T>(&mut self, span: Span, step: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.templates.instance_count += 1;
        if self.templates.depth >= MAX_DEPTH {
            // Siblings of the instance that went too deep would each take as long to fail.
            self.templates.instance_count = MAX_INSTANCES;
            return self.fail("template-limit", span, format!("templates are instantiated more than {MAX_DEPTH} deep"));
        }
        if self.templates.instance_count > MAX_INSTANCES {
            self.diagnostics.check()?;
            return self.fail("template-limit", span, format!("more than {MAX_INSTANCES} templates are instantiated"));
        }
        self.templates.depth += 1;
        let result = step(self);
        self.templates.depth -= 1;
        result
    }

    fn with_defaults(&mut self, template: TemplateId, given: &[TemplateValue], span: Span) -> Checked<Values> {
        let given: SmallVec<[_; 4]> = given.iter().copied().map(Some).collect();
        let super::Template { primary, first, .. } = self.templates[template];
        let has_defaults = self.ast[primary.parameters].iter().any(|parameter| parameter.default.is_some());
        let pattern = if has_defaults { primary } else { first };
        if given.len() >= pattern.parameters.len() {
            return Ok(self.bind_parameters(pattern, &given, span)?.1);
        }
        Ok(self.deeper(span, |checker| checker.bind_parameters(pattern, &given, span))?.1)
    }

    /// What `template<given>` names. A struct is not yet defined.
    pub fn instantiate(&mut self, template: TemplateId, given: &[TemplateValue], span: Span) -> Checked<Entity> {
        let instance = Instance { template, values: self.with_defaults(template, given, span)? };
        if let Some(&entity) = self.templates.entities.get(&instance) {
            return Ok(entity);
        }
        let primary = self.templates[template].primary;
        let entity = match self.ast[primary.decl].kind {
            DeclKind::Record(_) => {
                let (id, ty) =
                    self.in_scope(primary.scope, |checker| checker.add_struct(checker.ast[primary.decl].name));
                self.program.types[id].template_arguments = shown_arguments(&instance.values);
                self.record(id).instance = Some(instance.clone());
                Entity::Tag(ty)
            }
            _ => self.deeper(span, |checker| checker.instantiate_alias_or_variable(&instance, span))?,
        };
        self.templates.entities.insert(instance, entity);
        Ok(entity)
    }

    fn instantiate_alias_or_variable(&mut self, instance: &Instance, span: Span) -> Checked<Entity> {
        let (pattern, scope) = self.choose_pattern(instance, span)?;
        let decl = &self.ast[pattern.decl];
        self.elsewhere(scope, |checker| match decl.kind {
            DeclKind::Alias(ty) => checker.resolve_type(ty).map(Entity::Alias),
            DeclKind::Variable(variable) => checker.add_global(decl, variable).map(Entity::Global),
            _ => checker.fail("invalid-template", decl.name.span, "this specialises a template of another kind"),
        })
    }

    /// Defines a struct if it is an instance of a template that has a definition.
    pub fn define_instance(&mut self, id: StructId, span: Span) -> Checked<()> {
        let Some(instance) = self.record(id).instance.clone() else { return Ok(()) };
        let earlier = self.diagnostics.as_slice().len();
        let outcome = self.deeper(span, |checker| {
            let (pattern, scope) = checker.choose_pattern(&instance, span)?;
            let DeclKind::Record(record @ ast::Record { members: Some(_), .. }) = checker.ast[pattern.decl].kind else {
                return Ok(());
            };
            checker.mark_struct(id, checker.ast[pattern.decl].attributes);
            checker.in_scope(scope, |checker| checker.define_struct(id, record))?;
            checker.templates.all[instance.template].defined_structs.push(id);
            for member in checker.templates[instance.template].outlying_members.clone() {
                checker.define_outlying_member(member, id);
            }
            Ok(())
        });
        if self.diagnostics.as_slice().len() > earlier {
            let ty = self.program.types.intern(Type::Struct(id));
            let message = format!("in '{}', which is instantiated here", self.type_name(ty));
            self.diagnostics.label_after(earlier, span, &message);
        }
        outcome
    }

    /// The most specialised declaration that fits, and the scope that binds its parameters.
    fn choose_pattern(&mut self, instance: &Instance, span: Span) -> Checked<(Pattern, ScopeId)> {
        let mut matches = Vec::new();
        for pattern in self.templates[instance.template].specializations.clone() {
            let written = self.ast[pattern.decl].specialization.unwrap_or_default();
            if let Some(scope) = self.match_arguments(pattern, written, instance) {
                let specificity = self.specificity(pattern, self.ast[written].iter().copied());
                matches.push(((pattern.parameters.is_empty(), specificity), pattern, scope));
            }
        }
        matches.sort_by_key(|&(rank, ..)| rank);
        match matches[..] {
            [.., (second, ..), (first, ..)] if first == second => {
                self.fail("ambiguous-specialization", span, "several specialisations of this template fit equally well")
            }
            [.., (_, pattern, scope)] => Ok((pattern, scope)),
            [] => {
                let primary = self.templates[instance.template].primary;
                let given: SmallVec<[_; 4]> = instance.values.iter().copied().map(Some).collect();
                Ok((primary, self.bind_parameters(primary, &given, span)?.0))
            }
        }
    }

    /// A scope that binds the parameters of `pattern` so that `written` names `instance`.
    fn match_arguments(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
        instance: &Instance,
    ) -> Option<ScopeId> {
        let mut deduction = self.start_deduction(pattern, &[]);
        self.deduce_arguments(&mut deduction, written, &instance.values);
        if deduction.has_conflict {
            return None;
        }
        let span = self.ast[pattern.decl].name.span;
        self.quietly(|checker| {
            let (scope, _) = checker.bind_parameters(pattern, &deduction.values, span)?;
            let values = checker.elsewhere(scope, |checker| checker.template_values(written))?;
            (checker.with_defaults(instance.template, &values, span)? == instance.values)
                .then_some(scope)
                .ok_or(Reported)
        })
    }

    /// The qualifier of `template<...> S<T>::member`, up to the first step that has arguments.
    fn outlying_qualifier(&self, mut id: ast::DeclId) -> Option<(bool, &'a [ast::Segment])> {
        while let DeclKind::Template { declaration, .. } = self.ast[id].kind {
            id = declaration;
        }
        let path = self.ast[self.ast[id].qualifier?];
        let segments = &self.ast[path.segments];
        Some((path.global, &segments[..=segments.iter().position(|segment| segment.arguments.is_some())?]))
    }

    /// The struct template of which a declaration defines a member.
    pub(super) fn outlying_owner(&mut self, id: ast::DeclId) -> Checked<Option<TemplateId>> {
        let Some((is_global, segments)) =
            self.outlying_qualifier(id).filter(|_| self.templates.outlying_parameters.is_none())
        else {
            return Ok(None);
        };
        self.template_at(is_global, segments)
    }

    /// The template that the last step of a path names, leaving aside its arguments.
    pub(super) fn template_at(&mut self, is_global: bool, segments: &[ast::Segment]) -> Checked<Option<TemplateId>> {
        let Some((ast::Segment { name, .. }, qualifier)) = segments.split_last() else { return Ok(None) };
        let found = match self.resolve_qualifier(is_global.then_some(ScopeId::FILE), qualifier)? {
            Some(scope) => self.scopes.member(scope, name.symbol, Wanted::Type),
            None => self.scopes.visible(self.scope, name.symbol, Wanted::Type),
        };
        Ok(found.and_then(|entity| self.as_template(entity)))
    }

    pub(super) fn add_outlying_member(&mut self, owner: TemplateId, member: Pattern) {
        self.templates.all[owner].outlying_members.push(member);
        for id in self.templates[owner].defined_structs.clone() {
            self.define_outlying_member(member, id);
        }
    }

    fn define_outlying_member(&mut self, member: Pattern, owner: StructId) {
        let written = self.outlying_qualifier(member.decl).and_then(|(_, segments)| segments.last()?.arguments);
        let (Some(written), Some(instance)) = (written, self.record(owner).instance.clone()) else { return };
        let Some(scope) = self.match_arguments(member, written, &instance) else { return };
        let outer = self.templates.outlying_parameters.replace((member.parameters, scope));
        // The instance may come from a specialisation that has no such member.
        self.quietly(|checker| checker.elsewhere(scope, |checker| checker.try_decl(member.decl)));
        self.templates.outlying_parameters = outer;
    }

    /// Lets a member that is defined outside its struct template see its own names for the parameters.
    pub fn carry_template_parameters(&mut self, into: ScopeId) {
        let Some((parameters, scope)) = self.templates.outlying_parameters else { return };
        for parameter in &self.ast[parameters] {
            if let Some(entity) = self.scopes.declared(scope, parameter.name.symbol, Wanted::Anything) {
                self.scopes.bind(into, parameter.name.symbol, entity);
            }
        }
    }
}
