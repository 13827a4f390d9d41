//! Specialisations of struct and variable templates, and which of them an instance is made from.

use std::sync::Arc;

use hlslc_hl::Type;
use hlslc_source::{Code, Diagnostic, List, Reported, Span};
use hlslc_syntax::ast::TemplateArgument;

use super::deduce::{Deduced, Deduction};
use super::term::TermId;
use super::{Instance, Pattern, TemplateId};
use crate::names::ScopeId;
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn add_specialization(&mut self, pattern: Pattern, arguments: List<TemplateArgument>) -> Checked<()> {
        let decl = &self.ast[pattern.decl];
        let (template, scope) = self.named_template(decl)?;
        let pattern = Pattern { vantage: self.declared.scopes.vantage(scope), ..pattern };
        if !pattern.parameters.is_empty() {
            self.check_partial_specialization(template, pattern)?;
            self.declared.templates.all[template].specializations.push(pattern);
            return Ok(());
        }
        let values = self.template_arguments(arguments)?;
        let instance = Instance { template, values: self.with_defaults(template, &values, decl.name.span)? };
        let is_made = self.declared.templates.entities.get(&instance).copied().is_some_and(|entity| {
            match entity.as_type().map(|made| self.program.types.get(made.ty)) {
                Some(Type::Struct(id)) => self.declared.records.is_defined(id),
                _ => true,
            }
        });
        if is_made && !self.is_forward(pattern) {
            let message = format!("this instance of '{}' is already defined", self.text(decl.name.symbol));
            return self.fail(Code::Redefinition, decl.name.span, message);
        }
        self.declared.templates.full_specializations.insert(instance, pattern);
        match self.instantiate(template, &values, decl.name.span)?.as_type() {
            Some(made) if !self.is_forward(pattern) => self.require_complete(made.ty, decl.name.span),
            _ => Ok(()),
        }
    }

    /// The arguments that `pattern`, a specialisation of `template` or the template itself, accepts.
    pub(super) fn specialization_terms(&mut self, template: TemplateId, pattern: Pattern) -> Arc<[TermId]> {
        match self.ast[pattern.decl].specialization {
            Some(written) => self.terms_of(pattern, self.ast[written].iter().copied(), Some(template)),
            None => self.declared.templates.terms.parameters(pattern.parameters.len()),
        }
    }

    /// The most specialised declaration that fits, and the scope that binds its parameters.
    pub(super) fn choose_pattern(&mut self, instance: &Instance, span: Span) -> Checked<(Pattern, ScopeId)> {
        if let Some(&pattern) = self.declared.templates.full_specializations.get(instance) {
            return Ok((pattern, self.declared.scopes.resume_in_template(pattern.vantage, false)));
        }
        let (template, mut matches) = (instance.template, Vec::new());
        for pattern in self.declared.templates[template].specializations.clone() {
            let written = self.ast[pattern.decl].specialization.unwrap_or_default();
            matches.extend(self.match_arguments(pattern, written, instance).map(|scope| (pattern, scope)));
        }
        let Some(&(mut best)) = matches.first() else {
            let primary = self.declared.templates[template].primary;
            let given: Deduced = instance.values.iter().copied().map(Some).collect();
            return Ok((primary, self.bind_parameters(primary, primary.parameters.len(), &given, span)?.0));
        };
        for &candidate in &matches[1..] {
            if self.is_preferred(template, candidate.0, best.0) {
                best = candidate;
            }
        }
        let rival = matches.iter().find(|other| other.1 != best.1 && !self.is_preferred(template, best.0, other.0));
        let Some(&(rival, _)) = rival else { return Ok(best) };
        let message = "several specialisations of this template fit equally well";
        let error = Diagnostic::error(Code::AmbiguousSpecialization, span, message);
        let [one, other] = [best.0, rival].map(|pattern| self.ast[pattern.decl].name.span);
        self.fail_with(error.with_label(one, "this one fits").with_label(other, "and so does this one"))
    }

    /// Whether `one` is more specialised than `other`, or defines what that only declares.
    fn is_preferred(&mut self, template: TemplateId, one: Pattern, other: Pattern) -> bool {
        let (own, others) = (self.specialization_terms(template, one), self.specialization_terms(template, other));
        self.covers(other.parameters.len(), &others, &own)
            && (!self.covers(one.parameters.len(), &own, &others) || self.is_forward(other))
    }

    /// A scope that binds the parameters of `pattern` so that `written` names `instance`.
    pub(super) fn match_arguments(
        &mut self,
        pattern: Pattern,
        written: List<TemplateArgument>,
        instance: &Instance,
    ) -> Option<ScopeId> {
        let terms = self.terms_of(pattern, self.ast[written].iter().copied(), Some(instance.template));
        let mut deduction = Deduction::new(pattern.parameters.len());
        if !terms.iter().zip(&instance.values).all(|(&term, &value)| self.deduce_from(&mut deduction, term, value)) {
            return None;
        }
        let (deduced, span) = (self.deduced_values(&deduction), self.ast[pattern.decl].name.span);
        self.quietly(|checker| {
            let (scope, _) = checker.bind_parameters(pattern, pattern.parameters.len(), &deduced, span)?;
            let values = checker.elsewhere(scope, |checker| checker.template_arguments(written))?;
            let is_same = checker.with_defaults(instance.template, &values, span)? == instance.values;
            if is_same { Ok(scope) } else { Err(Reported) }
        })
    }
}
