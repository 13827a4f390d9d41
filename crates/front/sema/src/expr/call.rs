//! Calls of functions, methods, intrinsics and overloaded operators.

use hlslc_hl::{self as hl, ExprId, ExprKind, FunctionId, Modifiers, Type};
use hlslc_source::{Code, List, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use super::Arguments;
use super::overload::CallSite;
use crate::inquiry::Sighting;
use crate::names::{Callable, Entity, Resolved, ScopeId, Wanted};
use crate::{Checked, Checker};

/// What is written before the parentheses of a call.
enum Callee {
    Named { resolved: Resolved, object: Option<ExprId> },
    ObjectMethod { object: ExprId, segment: ast::Segment },
    Value(ExprId),
}

impl Checker<'_> {
    pub(super) fn check_call(
        &mut self,
        written: ast::ExprId,
        written_arguments: List<ast::ExprId>,
        span: Span,
    ) -> Checked<ExprId> {
        let callee = self.check_callee(written);
        let mut arguments = self.check_arguments(written_arguments)?;
        let value = match callee? {
            Callee::ObjectMethod { object, segment } => {
                let values = segment.arguments.map(|list| self.builtin_template_values(list)).transpose()?;
                return self.method_call(object, segment.name, &values.unwrap_or_default(), &arguments, span);
            }
            Callee::Named { resolved, object } => match (resolved.entity, object) {
                (None | Some(Entity::Functions(_)), None) => {
                    let entity = self.free_callee(resolved, (written, written_arguments), &arguments);
                    return self.call_by_name(Resolved { entity, ..resolved }, None, &arguments, span);
                }
                (None | Some(Entity::Functions(_)), _) => return self.call_by_name(resolved, object, &arguments, span),
                (Some(Entity::Intrinsic(intrinsic)), _) => {
                    return self.dx_call(intrinsic, resolved.name, &arguments, span);
                }
                (Some(Entity::Tag(_) | Entity::Alias(_)), _) => {
                    let ty = self.named_type(resolved)?;
                    return self.call_constructor(ty, &mut arguments, span);
                }
                (_, Some(object)) => self.member_value(object, resolved, span)?,
                (_, None) => self.named_value(resolved)?,
            },
            Callee::Value(value) => value,
        };
        arguments.insert(0, value);
        self.overloaded_operator("()", &arguments, span).unwrap_or_else(|| {
            self.fail(
                Code::NotCallable,
                span,
                format!("a value of type '{}' cannot be called", self.type_name(self.ty(value))),
            )
        })
    }

    fn check_callee(&mut self, callee: ast::ExprId) -> Checked<Callee> {
        let ast::Expr { kind, span } = self.without_parentheses(callee);
        let (resolved, object) = match kind {
            ast::ExprKind::Name(symbol) => (self.resolve_name(ast::Name { symbol, span })?, None),
            ast::ExprKind::Path(path) => (self.resolve_path(path, Wanted::Anything)?, None),
            ast::ExprKind::Member { base, name } => {
                let object = self.check_expr(base)?;
                self.excuse_bounds(object);
                self.observe(name.span, Sighting::After(object));
                if self.is_plain_object(object) {
                    return Ok(Callee::ObjectMethod { object, segment: ast::Segment { name, arguments: None } });
                }
                let object = self.view_contents(object);
                (self.resolve_member(object, name)?, Some(object))
            }
            ast::ExprKind::MemberPath { base, path } => {
                let object = self.check_expr(base)?;
                if let (true, &[segment]) = (self.is_plain_object(object), &self.ast[self.ast[path].segments]) {
                    self.observe(segment.name.span, Sighting::After(object));
                    return Ok(Callee::ObjectMethod { object, segment });
                }
                let object = self.view_contents(object);
                (self.resolve_member_path(object, path)?, Some(object))
            }
            _ => return self.check_expr(callee).map(Callee::Value),
        };
        Ok(Callee::Named { resolved, object })
    }

    /// The functions that a call without an object chooses among. `None` stands for the intrinsic.
    fn free_callee(
        &mut self,
        Resolved { mut entity, name, within, .. }: Resolved,
        (callee, written): (ast::ExprId, List<ast::ExprId>),
        arguments: &[ExprId],
    ) -> Option<Entity> {
        if within.is_some_and(|scope| scope != ScopeId::FILE) || self.names_members(entity) {
            return entity;
        }
        if within.is_none() && !matches!(self.ast[callee].kind, ast::ExprKind::Parenthesized(_)) {
            let is_dependent = |checker: &mut Self| checker.is_dependent_call(callee, written);
            entity = self.with_associated_functions(entity, name.symbol, arguments, is_dependent);
        } else if let Some(Entity::Functions(overloads)) = entity
            && let [Callable::Function(_)] = self.declared.scopes.overloads[overloads]
        {
            return entity;
        }
        // As in DXC, wherever there is a choice, an intrinsic that accepts the arguments wins even over an exact fit.
        entity.filter(|_| !self.intrinsic_accepts(name.symbol, arguments))
    }

    /// The function that `written` names, if it names exactly one.
    pub fn named_function(&mut self, written: ast::ExprId) -> Checked<Option<FunctionId>> {
        if !matches!(self.ast[written].kind, ast::ExprKind::Name(_) | ast::ExprKind::Path(_)) {
            return Ok(None);
        }
        let Callee::Named { resolved, .. } = self.check_callee(written)? else { return Ok(None) };
        let Some(Entity::Functions(overloads)) = resolved.entity else { return Ok(None) };
        Ok(match (&self.declared.scopes.overloads[overloads], resolved.arguments) {
            (&[Callable::Function(function)], None) => Some(function),
            (&[Callable::Template(template)], Some(list)) => {
                let explicit = self.template_arguments(list)?;
                self.deduce_function(template, &explicit, &[], resolved.name.span).map(|found| found.0)
            }
            _ => None,
        })
    }

    fn call_by_name(
        &mut self,
        resolved: Resolved,
        object: Option<ExprId>,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked<ExprId> {
        let Resolved { entity, name, .. } = resolved;
        let Some(Entity::Functions(overloads)) = entity else {
            return if self.is_intrinsic(name.symbol) {
                self.intrinsic_call(name, arguments, span)
            } else {
                self.undeclared(name)
            };
        };
        let explicit = resolved.arguments.map(|list| self.template_arguments(list)).transpose()?;
        let arguments: &Arguments = &arguments.iter().map(|&argument| self.as_characters(argument)).collect();
        let site = CallSite { name, explicit: explicit.as_deref(), arguments, object };
        let function = self.resolve_overload(overloads, &site)?;
        self.observe(name.span, Sighting::Overload(function));
        self.call_function(function, &site, span)
    }

    /// The call of a user's operator, if the first operand is a struct that declares one.
    pub(super) fn overloaded_operator(
        &mut self,
        spelling: &str,
        operands: &[ExprId],
        span: Span,
    ) -> Option<Checked<ExprId>> {
        if self.numeric(self.ty(operands[0])).is_some() || !self.since(HlslVersion::V2021) {
            return None;
        }
        let object = self.view_contents(operands[0]);
        let Type::Struct(id) = self.program.types.get(self.ty(object)) else { return None };
        let name = ast::Name { symbol: self.program.names.find(&format!("operator{spelling}"))?, span };
        let scope = self.member_scope(id, span).ok()?;
        let entity = self.declared.scopes.member(scope, name.symbol, Wanted::Anything)?;
        Some(
            self.usable(Some(entity), name).and_then(|entity| {
                self.call_by_name(Resolved::simple(entity, name), Some(object), &operands[1..], span)
            }),
        )
    }

    /// The call of the struct's `operator T()` for `ty`, if it declares one.
    pub(super) fn user_conversion(&mut self, value: ExprId, ty: hl::TypeId, span: Span) -> Option<Checked<ExprId>> {
        let Type::Struct(id) = self.program.types.get(self.ty(value)) else { return None };
        let mut conversions = self.declared.records.conversions(id).iter().copied();
        let function = conversions.find(|&function| self.program.functions[function].result.ty == ty)?;
        let name = ast::Name { symbol: self.program.functions[function].result.name, span };
        Some(self.call_function(
            function,
            &CallSite { name, explicit: None, arguments: &[], object: Some(value) },
            span,
        ))
    }

    fn call_function(&mut self, function: FunctionId, site: &CallSite, span: Span) -> Checked<ExprId> {
        if self.is_for_vulkan()
            && let Some(call) = self.vulkan_call(function, site.object, site.arguments, span)
        {
            return call;
        }
        let result = self.program.functions[function].result.ty;
        if !self.is_typed_call(span) {
            self.require_complete(result, span)?;
        }
        let (mut arguments, mut steps, mut stores) = (Arguments::new(), Arguments::new(), Arguments::new());
        let mut this = self.receiver(function, site, &mut steps)?;
        let copies_this = this.is_some_and(|this| !self.is_const_method(function) && self.is_cast_of_own_local(this));
        let (mut given, mut needs_copies) = (Arguments::from_slice(site.arguments), copies_this);
        for (index, argument) in given.iter_mut().enumerate() {
            if self.explicit_parameters(function)[index].direction != hl::Direction::In {
                *argument = self.separate_place(*argument, &mut steps);
                if self.is_member(function) {
                    *argument = self.merged_swizzle(*argument);
                }
                needs_copies |= self.needs_copy(*argument);
            }
        }
        if needs_copies {
            let mut output_stores = Arguments::new();
            this = this.map(|this| self.fixed_place(this, &mut steps));
            self.copy_arguments(function, &mut given, &mut steps, &mut output_stores)?;
            if let (Some(this), true) = (&mut this, copies_this) {
                *this = self.copy_of_cast(*this, &mut steps, &mut stores)?;
            }
            stores.extend(output_stores);
        }
        arguments.extend(this.map(|this| self.add(ExprKind::Reference(this), self.ty(this), self.span(this))));
        for index in 0..self.explicit_parameters(function).len() {
            let parameter = self.explicit_parameters(function)[index];
            let Some(&argument) = given.get(index) else {
                arguments.push(self.default_argument(function, index)?);
                continue;
            };
            let is_lent =
                self.is_member(function) && self.cannot_store_to(argument, parameter) && !self.hides_variable(argument);
            arguments.push(match is_lent {
                true => self.lend_to_method(argument, parameter)?,
                false => self.pass_to(argument, parameter)?,
            });
        }
        self.note_call(function, span);
        let arguments = self.list(&arguments);
        let mut value = self.add(ExprKind::Call { function, arguments }, result, span);
        if !stores.is_empty() {
            let call;
            (call, value) = match result {
                hl::TypeId::VOID => (value, self.nothing(span)),
                _ => self.save(value),
            };
            steps.extend([call].into_iter().chain(stores));
        }
        steps.push(value);
        Ok(self.sequence(&steps, span))
    }

    /// The object that `function` is called on, if it is a method. What has to run first goes to `steps`.
    fn receiver(&mut self, function: FunctionId, site: &CallSite, steps: &mut Arguments) -> Checked<Option<ExprId>> {
        let hl::Function { is_method: true, scope: hl::Scope::Struct(owner), .. } = self.program.functions[function]
        else {
            steps.extend(site.object.filter(|&object| self.has_effects(object)));
            return Ok(None);
        };
        let mut this = self.object_for(owner, site)?;
        if let ExprKind::Sequence(..) | ExprKind::Assign { .. } = self.kind(self.program.code.root(this)) {
            this = self.separate_place(this, steps);
        }
        if !self.is_const_method(function) {
            if self.is_in_constant(this) {
                this = self.add(ExprKind::Convert(this), self.ty(this), self.span(this));
            } else if self.may_change_uniforms() && !self.is_unevaluated() {
                self.note_write(this);
            }
        }
        Ok(Some(this))
    }

    /// DXC does not ask whether an argument of a member function can be written. A `const` variable is then changed,
    /// unless its value is a constant. Anything else is copied, and the walk reports a write that is lost so.
    fn lend_to_method(&mut self, argument: ExprId, parameter: hl::Parameter) -> Checked<ExprId> {
        let (ty, span) = (self.program.code.locals[parameter.local].ty, self.span(argument));
        let is_own = match self.kind(self.program.code.root(argument)) {
            ExprKind::Global(global) => self.program.globals[global].storage == hl::Storage::Static,
            kind => matches!(kind, ExprKind::Local(_)),
        };
        if is_own && self.is_lvalue(argument) && !self.is_in_constant(argument) && !self.is_unevaluated() {
            return self.pass_output(argument, argument, ty, hl::Direction::InOut);
        }
        let converted = self.convert(argument, ty)?;
        let copy = self.add(ExprKind::Convert(converted), ty, span);
        Ok(self.add(ExprKind::Reference(copy), ty, span))
    }

    /// Whether `place` is part of a variable whose value is a constant, which nothing may change.
    fn is_in_constant(&mut self, place: ExprId) -> bool {
        self.is_const_place(place) && self.evaluate(self.program.code.root(place)).is_some()
    }

    fn object_for(&mut self, owner: hl::StructId, site: &CallSite) -> Checked<ExprId> {
        let object = match site.object {
            Some(object) => Some(self.as_base(object, owner)),
            None => self.this_as(owner, site.name.span),
        };
        match object.filter(|&object| self.program.types.get(self.ty(object)) == Type::Struct(owner)) {
            Some(object) => Ok(object),
            None => {
                let message = format!("method '{}' cannot be called without an object", self.text(site.name.symbol));
                self.fail(Code::NeedsObject, site.name.span, message)
            }
        }
    }

    pub fn pass_to(&mut self, argument: ExprId, parameter: hl::Parameter) -> Checked<ExprId> {
        let hl::Variable { ty, modifiers, .. } = self.program.code.locals[parameter.local];
        if !modifiers.contains(Modifiers::GROUPSHARED) {
            self.lint_coherence(argument, ty, modifiers);
            return self.pass_argument(argument, ty, parameter.direction);
        }
        if !self.can_share(argument, ty) {
            let message = format!("this argument must be a groupshared '{}'", self.type_name(ty));
            return self.fail(Code::GroupsharedArgument, self.span(argument), message);
        }
        Ok(self.add(ExprKind::Reference(argument), ty, self.span(argument)))
    }

    /// Whether `argument` can be passed to a groupshared parameter of type `ty`.
    pub(super) fn can_share(&self, argument: ExprId, ty: hl::TypeId) -> bool {
        self.ty(argument) == ty
            && match self.kind(self.program.code.root(argument)) {
                ExprKind::Global(global) => self.program.globals[global].storage == hl::Storage::Groupshared,
                ExprKind::Local(local) => self.program.code.locals[local].modifiers.contains(Modifiers::GROUPSHARED),
                _ => false,
            }
    }
}
