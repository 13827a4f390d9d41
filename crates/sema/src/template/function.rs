//! Instances of function templates, and the bodies that calls ask for.
//!
//! Each declaration of a function template is a template of its own. Declarations are found to be of one function
//! when their instances have the same arguments and signature.

use hlslc_hl::{FunctionId, TypeId};
use hlslc_source::{Diagnostic, Span};
use hlslc_syntax::ast::{self, DeclKind, TemplateArgument};
use smallvec::SmallVec;

use super::arguments::shown_arguments;
use super::{Instance, TemplateId, TemplateValue};
use crate::names::{Callable, Entity, Wanted};
use crate::{Checked, Checker, Qualified};

impl<'a> Checker<'a> {
    fn written_function(&self, template: TemplateId) -> Option<ast::Function> {
        match self.ast[self.templates[template].primary.decl].kind {
            DeclKind::Function(function) => Some(function),
            _ => None,
        }
    }

    /// The instance for arguments of these types, and this result if it is known.
    pub fn deduce_function(
        &mut self,
        template: TemplateId,
        explicit: &[TemplateValue],
        arguments: &[TypeId],
        result: Option<TypeId>,
        span: Span,
    ) -> Option<FunctionId> {
        let (pattern, written) = (self.templates[template].primary, self.written_function(template)?);
        let mut deduction = self.start_deduction(pattern, explicit);
        let parameters = self.ast[written.parameters].iter().map(|parameter| parameter.ty);
        let actuals =
            parameters.zip(arguments.iter().copied()).chain(result.map(|result| (written.return_type, result)));
        let mut deduced_from: SmallVec<[(usize, TypeId); 8]> = SmallVec::new();
        for (index, (parameter, actual)) in actuals.enumerate() {
            let (actual, findings) = (self.settled_type(actual), deduction.findings);
            self.deduce_type(&mut deduction, parameter, Qualified::plain(actual));
            deduced_from.extend((deduction.findings > findings).then_some((index, actual)));
        }
        if deduction.has_conflict {
            return None;
        }
        let function = self.function_instance(template, &deduction.values, span)?;
        // A number that something was deduced from is not converted as well.
        let parameters = self.explicit_parameters(function);
        let is_exact = |&(index, actual): &(usize, TypeId)| {
            self.numeric(actual).is_none()
                || parameters.get(index).is_none_or(|parameter| self.program.code.locals[parameter.local].ty == actual)
        };
        deduced_from.iter().all(is_exact).then_some(function)
    }

    fn function_instance(
        &mut self,
        template: TemplateId,
        given: &[Option<TemplateValue>],
        span: Span,
    ) -> Option<FunctionId> {
        let (pattern, written) = (self.templates[template].primary, self.written_function(template)?);
        let (scope, values) = self.quietly(|checker| checker.bind_parameters(pattern, given, span))?;
        let instance = Instance { template, values };
        if let Some(&known) = self.templates.functions.get(&instance) {
            return known;
        }
        let decl = &self.ast[pattern.decl];
        let header = self.quietly(|checker| {
            checker.deeper(span, |checker| checker.elsewhere(scope, |checker| checker.check_header(decl, written)))
        });
        let function = header.map(|mut header| {
            header.function.template_arguments = shown_arguments(&instance.values);
            header.info.instance = Some(Box::new(instance.clone()));
            self.add_function(header)
        });
        self.templates.functions.insert(instance, function);
        function
    }

    pub fn function_specificity(&self, template: TemplateId) -> u32 {
        let parameters = self.written_function(template).map(|function| function.parameters).unwrap_or_default();
        let written = self.ast[parameters].iter().map(|parameter| TemplateArgument::Type(parameter.ty));
        self.specificity(self.templates[template].primary, written)
    }

    /// Whether two functions are one, or instances of two declarations of one template.
    pub fn is_same_instance(&self, first: FunctionId, second: FunctionId) -> bool {
        let (Some(one), Some(other)) = (&self.functions[first].instance, &self.functions[second].instance) else {
            return first == second;
        };
        let is_defined = |instance: &Instance| {
            self.written_function(instance.template).is_some_and(|function| function.body.is_some())
        };
        first == second
            || (one.values == other.values
                && !(is_defined(one) && is_defined(other))
                && self.program.functions[first].result.ty == self.program.functions[second].result.ty
                && self.same_parameters(self.explicit_parameters(first), self.explicit_parameters(second)))
    }

    /// `template<> float f<float>(float x) { ... }`, or the same without a body.
    pub(super) fn specialize_function(&mut self, id: ast::DeclId, written: ast::Function) -> Checked<()> {
        let decl = &self.ast[id];
        let (home, scope) = self.home_of(decl)?;
        let header = self.in_scope(scope, |checker| checker.check_header(decl, written))?;
        let explicit = self.template_values(decl.specialization.unwrap_or_default())?;
        let types: SmallVec<[TypeId; 8]> =
            header.function.parameters.iter().map(|parameter| self.program.code.locals[parameter.local].ty).collect();
        let candidates = match self.scopes.visible(home, decl.name.symbol, Wanted::Anything) {
            Some(Entity::Functions(overloads)) => self.scopes.overloads[overloads].clone(),
            _ => SmallVec::new(),
        };
        let fitting = candidates.into_iter().rev().filter_map(|candidate| match candidate {
            Callable::Template(template) => {
                let function =
                    self.deduce_function(template, &explicit, &types, Some(header.function.result.ty), decl.name.span)?;
                self.declares(&header, function).then(|| (self.function_specificity(template), function))
            }
            Callable::Function(function) => (self.is_in_instance(header.function.scope)
                && self.declares(&header, function))
            .then_some((0, function)),
        });
        let Some((_, function)) = fitting.max_by_key(|&(specificity, _)| specificity) else {
            let message = format!("this matches no function template named '{}'", self.text(decl.name.symbol));
            return self.fail("no-declaration", decl.name.span, message);
        };
        if let (Some(_), Some(&(used, Some(_)))) = (written.body, self.templates.requested_from.get(&function)) {
            let message = format!("'{}' is specialised after it has been used", self.function_name(function));
            let error = Diagnostic::error("late-specialization", decl.name.span, message);
            return self.fail_with(error.with_label(used, "it is first used here"));
        }
        self.redeclare(function, header, decl.name)?;
        self.request_body(function, decl.name.span);
        Ok(())
    }

    pub fn request_body(&mut self, function: FunctionId, span: Span) {
        let is_lazy =
            self.functions[function].instance.is_some() || self.is_in_instance(self.program.functions[function].scope);
        if is_lazy && !std::mem::replace(&mut self.functions[function].is_requested, true) {
            self.templates.requests.push_back((function, self.templates.depth));
            self.templates.requested_from.insert(function, (span, self.frame.function));
        }
    }

    pub fn check_requested_bodies(&mut self) {
        while let Some((function, depth)) = self.templates.requests.pop_front() {
            let (span, earlier) = (self.templates.requested_from[&function].0, self.diagnostics.as_slice().len());
            self.templates.depth = depth;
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
    }

    /// Says, after all but the first `earlier` diagnostics, which calls led to the body of `function`.
    #[cold]
    fn trace_requests(&mut self, function: FunctionId, earlier: usize) {
        let mut next = Some(function);
        while let Some((function, &(span, caller))) =
            next.and_then(|id| self.templates.requested_from.get_key_value(&id))
        {
            let message = format!("in '{}', which is instantiated here", self.function_name(*function));
            self.diagnostics.label_after(earlier, span, &message);
            next = caller;
        }
    }

    /// Gives the instance of a template's prototype the body from the template's definition.
    fn adopt_definition(&mut self, function: FunctionId, span: Span) -> Option<()> {
        let info = &self.functions[function];
        let instance = info.instance.clone().filter(|_| info.pending.is_none())?;
        let given: SmallVec<[_; 4]> = instance.values.iter().copied().map(Some).collect();
        let siblings = self.scopes.overloads[self.templates[instance.template].overloads?].clone();
        let definition = siblings.into_iter().find_map(|sibling| {
            let Callable::Template(template) = sibling else { return None };
            let other = self.function_instance(template, &given, span)?;
            (self.functions[other].pending.is_some() && self.is_same_instance(function, other)).then_some(other)
        })?;
        self.functions[function].pending = self.functions[definition].pending;
        let parameters = self.explicit_parameters(definition).to_vec();
        let function = &mut self.program.functions[function];
        function.parameters.splice(usize::from(function.is_method).., parameters);
        Some(())
    }
}
