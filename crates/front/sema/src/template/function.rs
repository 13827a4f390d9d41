//! Instances of function templates, and the bodies that calls ask for.
//!
//! Each declaration of a function template is a template of its own. Declarations are found to be of one function
//! when their instances have the same arguments and signature.

use std::sync::Arc;

use hlslc_hl::{FunctionId, Scalar, TypeId};
use hlslc_source::{Code, Diagnostic, Span};
use hlslc_syntax::ast::{self, DeclKind, TemplateArgument};
use smallvec::SmallVec;

use super::arguments::shown_arguments;
use super::deduce::{Deduced, Deduction};
use super::term::TermId;
use super::{BuiltinTemplate, Instance, Request, TemplateId, TemplateName, TemplateValue, Values};
use crate::names::{Callable, Entity, OverloadSetId, ScopeId, Wanted};
use crate::{Checked, Checker, Qualified};

impl<'a> Checker<'a> {
    pub fn function_instance_of(&self, function: FunctionId) -> Option<&Instance> {
        self.declared.functions[function].origin.instance.as_deref()
    }

    pub fn is_specialized(&self, function: FunctionId) -> bool {
        self.declared.functions[function].origin.is_specialized
    }

    /// `function`, a member of `home`, is declared again here.
    pub fn note_redeclaration(&mut self, function: FunctionId, home: ScopeId) {
        self.declared.functions[function].origin.is_specialized |= self.is_replacing(home);
    }

    fn written_function(&self, template: TemplateId) -> Option<ast::Function> {
        match self.ast[self.declared.templates[template].primary.decl].kind {
            DeclKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The terms of the parameters, then of the result.
    fn signature_terms(&mut self, template: TemplateId) -> Option<Arc<[TermId]>> {
        let (pattern, written) = (self.declared.templates[template].primary, self.written_function(template)?);
        let types = self.ast[written.parameters].iter().map(|parameter| parameter.ty).chain([written.return_type]);
        Some(self.terms_of(pattern, types.map(TemplateArgument::Type), None))
    }

    /// The type of each parameter of a function template, where that does not depend on its arguments.
    pub fn fixed_parameter_types(&mut self, template: TemplateId) -> Vec<Option<TypeId>> {
        let terms = self.signature_terms(template).unwrap_or_default();
        let parameters = terms.split_last().map_or(&[][..], |split| split.1);
        parameters.iter().map(|&term| self.declared.templates.terms.known_type(term)).collect()
    }

    /// The instance for arguments of these types, followed by the result if that is known, and whether DXC would find it.
    pub fn deduce_function(
        &mut self,
        template: TemplateId,
        explicit: &[TemplateValue],
        actuals: &[Qualified],
        span: Span,
    ) -> Option<(FunctionId, bool)> {
        let (pattern, terms) = (self.declared.templates[template].primary, self.signature_terms(template)?);
        let mut deduction = Deduction::new(pattern.parameters.len());
        if !explicit.is_empty() {
            let (given, count) = (explicit.iter().copied().map(Some).collect::<Deduced>(), pattern.parameters.len());
            let bound =
                self.quietly(|checker| checker.bind_parameters(pattern, count.min(given.len()), &given, span))?;
            bound.1.into_iter().enumerate().for_each(|(index, value)| self.assume(&mut deduction, index, value));
        }
        for (&term, &actual) in terms.iter().zip(actuals) {
            if self.declared.templates.terms.is_deducible(term, explicit.len())
                && !self.deduce_parameter(&mut deduction, term, actual)
            {
                return None;
            }
        }
        let mut deduced = self.deduced_values(&deduction);
        for value in deduced.iter_mut().skip(explicit.len()) {
            if let Some(TemplateValue::Type(qualified)) = value {
                qualified.ty = self.settled_type(qualified.ty);
            }
        }
        // DXC deduces a constant only for a parameter of the same type, so not `uint N` from a `vector<T, N>`.
        let is_strict = deduction.arguments.iter().all(|&(index, source, position)| {
            let own = self.scalar_of(self.ast[pattern.parameters].get(index)).filter(|_| index >= explicit.len());
            let other = match source {
                TemplateName::Builtin(BuiltinTemplate::Vector | BuiltinTemplate::Matrix) => Some(Scalar::Int32),
                TemplateName::Builtin(BuiltinTemplate::Object(_)) => None,
                TemplateName::Declared(source) => {
                    self.scalar_of(self.ast[self.declared.templates[source].primary.parameters].get(position))
                }
            };
            own.zip(other).is_none_or(|(own, other)| own == other)
        });
        let function = self.function_instance(template, &deduced, span)?;
        Some((self.specialization_of(function).unwrap_or(function), is_strict))
    }

    /// What instances that may be one function have in common.
    fn instance_key(&self, function: FunctionId) -> Option<(OverloadSetId, Values)> {
        let instance = self.function_instance_of(function)?;
        Some((self.declared.templates[instance.template].overloads?, instance.values.clone()))
    }

    fn specialization_of(&self, function: FunctionId) -> Option<FunctionId> {
        let specialized = self.declared.templates.specialized_functions.get(&self.instance_key(function)?)?;
        specialized.iter().copied().find(|&other| self.is_same_instance(function, other))
    }

    /// The type of a constant parameter, if that is written as a built-in one.
    fn scalar_of(&self, parameter: Option<&ast::TemplateParameter>) -> Option<Scalar> {
        let ast::TemplateParameterKind::Value(ty) = parameter?.kind else { return None };
        let ast::BaseType::Numeric(scalar, _) = self.ast[ty].base else { return None };
        Some(self.written_scalar(scalar))
    }

    /// `const` counts only for the elements of an array, where the parameter may add it.
    fn deduce_parameter(&mut self, deduction: &mut Deduction, term: TermId, actual: Qualified) -> bool {
        let plain = self.declared.templates.terms.without_const(term);
        let is_const = actual.is_const && plain == term && self.declared.templates.terms.is_array_of_parameter(term);
        self.deduce_from_argument(deduction, plain, Qualified { is_const, ..actual })
    }

    /// Whether `template` could be called with so many arguments.
    pub fn takes_argument_count(&self, template: TemplateId, count: usize) -> bool {
        let parameters = self.written_function(template).map_or(&[][..], |function| &self.ast[function.parameters]);
        parameters.get(count..).is_some_and(|rest| rest.iter().all(|parameter| parameter.default.is_some()))
    }

    /// Whether the first `count` parameters of `one` accept less than those of `other`.
    pub fn is_more_specialized(&mut self, one: TemplateId, other: TemplateId, count: usize) -> bool {
        let [own, others] = [one, other].map(|template| {
            let terms = self.signature_terms(template).unwrap_or_default();
            terms.iter().take(count).map(|&term| self.declared.templates.terms.without_const(term)).collect::<Vec<_>>()
        });
        let [own_count, other_count] =
            [one, other].map(|template| self.declared.templates[template].primary.parameters.len());
        self.covers(other_count, &others, &own) && !self.covers(own_count, &own, &others)
    }

    fn function_instance(
        &mut self,
        template: TemplateId,
        given: &[Option<TemplateValue>],
        span: Span,
    ) -> Option<FunctionId> {
        let (pattern, written) = (self.declared.templates[template].primary, self.written_function(template)?);
        let (scope, values) =
            self.quietly(|checker| checker.bind_parameters(pattern, pattern.parameters.len(), given, span))?;
        let instance = Instance { template, values };
        if let Some(&known) = self.declared.templates.functions.get(&instance) {
            return known;
        }
        let decl = &self.ast[pattern.decl];
        let header = self.quietly(|checker| {
            checker.deeper(span, |checker| checker.elsewhere(scope, |checker| checker.check_header(decl, written)))
        });
        let function = header.map(|mut header| {
            header.function.template_arguments = shown_arguments(&instance.values);
            header.info.origin.instance = Some(Box::new(instance.clone()));
            self.add_function(header)
        });
        self.declared.templates.functions.insert(instance, function);
        function
    }

    /// Whether two functions are one, or instances of two declarations of one template.
    pub fn is_same_instance(&self, first: FunctionId, second: FunctionId) -> bool {
        let (Some(one), Some(other)) = (self.function_instance_of(first), self.function_instance_of(second)) else {
            return first == second;
        };
        let is_defined = |instance: &Instance| {
            self.written_function(instance.template).is_some_and(|function| function.body.is_some())
                && !self.declared.templates[instance.template].is_replacement
        };
        first == second
            || (one.values == other.values
                && !(is_defined(one) && is_defined(other))
                && self.program.functions[first].result.ty == self.program.functions[second].result.ty
                && self.same_parameters(self.explicit_parameters(first), self.explicit_parameters(second)))
    }

    /// `template<> float f<float>(float x) { ... }`, or else `template float f<float>(float x);`
    pub(super) fn specialize_function(
        &mut self,
        id: ast::DeclId,
        written: ast::Function,
        is_special: bool,
    ) -> Checked<()> {
        let decl = &self.ast[id];
        let (home, scope) = self.home_of(decl)?;
        let header = self.in_scope(scope, |checker| checker.check_header(decl, written))?;
        let explicit = self.template_arguments(decl.specialization.unwrap_or_default())?;
        let types = header.function.parameters.iter().map(|parameter| self.program.code.locals[parameter.local].ty);
        let types: Vec<_> = types.chain([header.function.result.ty]).map(Qualified::plain).collect();
        let candidates = match self.declared.scopes.visible(home, decl.name.symbol, Wanted::Anything) {
            Some(Entity::Functions(overloads)) => self.declared.scopes.overloads[overloads].to_vec(),
            _ => Vec::new(),
        };
        let mut best: Option<(Callable, FunctionId)> = None;
        for candidate in candidates {
            let function = match candidate {
                Callable::Template(template) => {
                    self.deduce_function(template, &explicit, &types, decl.name.span).map(|found| found.0)
                }
                Callable::Function(function) => Some(function)
                    .filter(|_| self.is_in_instance(header.function.scope) && decl.specialization.is_none()),
            };
            let fits = |&function: &FunctionId| {
                self.declares(&header, function)
                    && self.program.functions[function].result.ty == header.function.result.ty
            };
            let Some(function) = function.filter(fits) else { continue };
            let is_better = match (candidate, best) {
                (_, None) | (Callable::Function(_), _) => true,
                (Callable::Template(one), Some((Callable::Template(other), _))) => {
                    self.is_more_specialized(one, other, types.len())
                }
                (Callable::Template(_), Some((Callable::Function(_), _))) => false,
            };
            if is_better {
                best = Some((candidate, function));
            }
        }
        let Some((_, function)) = best else {
            let message = format!("this matches no function template named '{}'", self.text(decl.name.symbol));
            return self.fail(Code::NoDeclaration, decl.name.span, message);
        };
        if let (Some(_), Some(&(used, Some(_)))) = (written.body, self.declared.templates.requested_from.get(&function))
            && !self.is_specialized(function)
        {
            let message = format!("'{}' is specialised after it has been used", self.function_name(function));
            let error = Diagnostic::error(Code::LateSpecialization, decl.name.span, message);
            return self.fail_with(error.with_label(used, "it is first used here"));
        }
        if is_special && !std::mem::replace(&mut self.declared.functions[function].origin.is_specialized, true) {
            self.drop_pending_body(function);
            if let Some(key) = self.instance_key(function) {
                self.declared.templates.specialized_functions.entry(key).or_default().push(function);
            }
        }
        self.redeclare(function, header, decl.name)?;
        if written.body.is_some() || !is_special {
            self.request_body(function, decl.name.span);
        }
        Ok(())
    }

    pub fn request_body(&mut self, function: FunctionId, span: Span) {
        let is_lazy = self.function_instance_of(function).is_some()
            || self.is_in_instance(self.program.functions[function].scope);
        if is_lazy && self.declared.templates.requested_from.get(&function).is_none() {
            self.declared.templates.requests.push_back(Request {
                function,
                span,
                depth: self.declared.templates.depth,
            });
            self.declared.templates.requested_from.insert(function, (span, self.frame.function()));
        }
    }

    pub fn check_requested_bodies(&mut self) {
        while let Some(request) = self.declared.templates.requests.pop_front() {
            self.check_request(request);
        }
    }

    pub(super) fn check_request(&mut self, Request { function, span, depth }: Request) {
        let earlier = self.diagnostics.as_slice().len();
        self.declared.templates.depth = depth;
        let outcome = self.deeper(span, |checker| {
            checker.adopt_definition(function, span);
            checker.check_pending_body(function);
            Ok(())
        });
        self.recover(outcome, span);
        if self.diagnostics.as_slice().len() > earlier {
            self.trace_requests(function, earlier);
        }
    }

    /// Says, after all but the first `earlier` diagnostics, which calls led to the body of `function`.
    #[cold]
    fn trace_requests(&mut self, function: FunctionId, earlier: usize) {
        let mut next = Some(function);
        while let Some((function, &(span, caller))) =
            next.and_then(|id| Some((id, self.declared.templates.requested_from.get(&id)?)))
        {
            let message = format!("in '{}', which is instantiated here", self.function_name(function));
            self.diagnostics.label_after(earlier, span, &message);
            next = caller;
        }
    }

    /// Gives an instance the body from another declaration of its template: the definition, or a replacement.
    fn adopt_definition(&mut self, function: FunctionId, span: Span) -> Option<()> {
        let instance = self.function_instance_of(function).filter(|_| !self.is_specialized(function))?.clone();
        let given: Deduced = instance.values.iter().copied().map(Some).collect();
        let siblings = self.declared.scopes.overloads.whole(self.declared.templates[instance.template].overloads?);
        let mut sources: SmallVec<[TemplateId; 4]> = SmallVec::new();
        for &sibling in &self.declared.scopes.overloads[siblings] {
            match sibling {
                Callable::Template(template) if self.declared.templates[template].is_replacement => {
                    sources.insert(0, template)
                }
                Callable::Template(template) if !self.has_pending_body(function) => sources.push(template),
                _ => {}
            }
        }
        let count = self.explicit_parameters(function).len();
        let definition = sources.into_iter().find_map(|template| {
            let is_alike = self.takes_argument_count(template, count)
                && !self.is_more_specialized(template, instance.template, count)
                && !self.is_more_specialized(instance.template, template, count);
            let other = is_alike.then(|| self.function_instance(template, &given, span))??;
            (self.has_pending_body(other) && self.is_same_instance(function, other)).then_some(other)
        })?;
        self.adopt_body(function, definition);
        Some(())
    }
}
