//! What a template's declaration must satisfy even if it is never instantiated.

use std::mem::discriminant;

use hlslc_hl as hl;
use hlslc_source::{Code, Diagnostic};
use hlslc_syntax::ast::{self, BaseType, TemplateParameterKind};

use super::{Pattern, TemplateId};
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn check_template_header(&mut self, pattern: Pattern) -> Checked<()> {
        if self.constant_block().is_some() || self.is_in_function(self.owner()) {
            let message = "a template can only be declared in a namespace, or in a struct outside any function";
            return self.fail(Code::InvalidTemplate, self.ast[pattern.decl].name.span, message);
        }
        for parameter in &self.ast[pattern.parameters] {
            if let TemplateParameterKind::Value(written) = parameter.kind
                && let BaseType::Numeric(..) | BaseType::Void = self.ast[written].base
            {
                let ty = self.resolve_type(written)?.ty;
                self.parameter_number(0, ty, self.ast[written].span)?;
            }
        }
        Ok(())
    }

    /// Whether `scope` is a function, or a struct at any depth in one.
    pub fn is_in_function(&self, scope: hl::Scope) -> bool {
        match scope {
            hl::Scope::Struct(id) => self.is_in_function(self.program.types[id].scope),
            _ => matches!(scope, hl::Scope::Function(_)),
        }
    }

    pub(super) fn require_trailing_template_defaults(&mut self, pattern: Pattern) {
        let lacks_default = |parameter: &&ast::TemplateParameter| parameter.default.is_none();
        if let Some(parameter) = self.ast[pattern.parameters].iter().skip_while(lacks_default).find(lacks_default) {
            let message = "this template parameter needs a default, since an earlier one has one";
            self.error(Code::DefaultArgument, parameter.name.span, message);
        }
    }

    pub(super) fn check_same_parameters(&mut self, template: TemplateId, later: Pattern) -> Checked<()> {
        let (ast, first) = (self.ast, self.declared.templates[template].declarations[0]);
        let kinds = |pattern: Pattern| ast[pattern.parameters].iter().map(|parameter| discriminant(&parameter.kind));
        if kinds(first).eq(kinds(later)) {
            return Ok(());
        }
        let message = "this template is declared again with other parameters";
        let error = Diagnostic::error(Code::Redefinition, ast[later.decl].name.span, message);
        self.fail_with(error.with_label(ast[first.decl].name.span, "the earlier declaration is here"))
    }

    pub(super) fn check_partial_specialization(&mut self, template: TemplateId, pattern: Pattern) -> Checked<()> {
        let parameters = &self.ast[pattern.parameters];
        let (primary, terms) =
            (self.declared.templates[template].primary, self.specialization_terms(template, pattern));
        let problem = if parameters.iter().any(|parameter| parameter.default.is_some()) {
            "the parameters of a partial specialisation cannot have defaults"
        } else if terms == self.specialization_terms(template, primary) {
            "this specialisation fixes no argument; leave them out to define the template itself"
        } else {
            return Ok(());
        };
        self.fail(Code::InvalidTemplate, self.ast[pattern.decl].name.span, problem)
    }
}
