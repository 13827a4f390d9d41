//! Functions and methods: signatures, redeclarations, default arguments and when bodies are checked.

use hlslc_hl::{self as hl, Direction, Function, FunctionId, Parameter, Type, TypeId, Variable};
use hlslc_source::{Code, Diagnostic, List, Reported, Span};
use hlslc_syntax::ast::{self, BaseType, Mention, Modifiers};

use super::default_argument::DefaultArgument;
use super::record::RecordState;
use crate::call_graph::Calls;
use crate::inquiry::Sighting;
use crate::names::{Callable, Entity, ScopeId, Vantage, Wanted};
use crate::template::FunctionOrigin;
use crate::types::Site;
use crate::{Checked, Checker, vulkan};

/// What analysis knows of a function, besides its signature.
#[derive(Clone, Default)]
pub(crate) struct FunctionInfo {
    pending: Option<PendingBody>,
    pub origin: FunctionOrigin,
    pub calls: Calls,
    /// Marked `[[nodiscard]]`.
    must_be_used: bool,
    is_const: bool,
    /// For each parameter but `this`, or empty if none has one.
    pub(super) defaults: Vec<Option<DefaultArgument>>,
}

/// A body that is not yet checked.
#[derive(Clone, Copy)]
struct PendingBody {
    block: ast::StmtId,
    parameters: List<ast::Parameter>,
    vantage: Vantage,
}

/// One declaration of a function, without `this`.
pub(crate) struct Header {
    pub function: Function,
    pub info: FunctionInfo,
    vulkan: Option<Box<hl::vulkan::Attributes>>,
}

impl Checker<'_> {
    pub(super) fn declare_function(&mut self, id: ast::DeclId, written: ast::Function) -> Checked<()> {
        let decl = &self.ast[id];
        let (home, scope) = self.home_of(decl)?;
        let header = self.in_scope(scope, |checker| checker.check_header(decl, written));
        if header.is_err() && decl.qualifier.is_none() && !written.is_conversion {
            // Calls of the other overloads could only be reported as not matching.
            self.declared.scopes.bind(home, decl.name.symbol, Entity::Invalid);
        }
        let header = header?;
        let function = match self.find_declared(home, &header).or_else(|| self.find_prototype(home, &header)) {
            Some(earlier) if decl.qualifier.is_none() && self.contradicts(earlier, &header.function) => {
                return self.redefinition_of(decl.name, Some(self.program.functions[earlier].result.span));
            }
            // An explicit specialisation has come first.
            Some(earlier) if self.is_specialized(earlier) && self.declared.scopes.is_generic(scope) => return Ok(()),
            Some(earlier) => {
                self.note_redeclaration(earlier, home);
                self.redeclare(earlier, header, decl.name).map(|()| earlier)?
            }
            None if decl.qualifier.is_some() => {
                self.usable(self.declared.scopes.declared(home, decl.name.symbol, Wanted::Anything), decl.name)?;
                return self.no_declaration(decl.name);
            }
            None => {
                let function = self.add_function(header);
                match self.program.functions[function].scope {
                    hl::Scope::Struct(owner) if written.is_conversion => self.record(owner).conversions.push(function),
                    _ => self.add_overload(home, decl.name, Callable::Function(function))?,
                }
                function
            }
        };
        if decl.qualifier.is_none() && home != self.scope() {
            self.declare_in_block(decl.name, function)?;
        }
        self.observe(decl.name.span, Sighting::Overload(function));
        self.require_trailing_defaults(function);
        self.schedule_body(function, written);
        Ok(())
    }

    /// A prototype in a block hides the overloads outside it.
    fn declare_in_block(&mut self, name: ast::Name, function: FunctionId) -> Checked<()> {
        let known = self
            .declared_overloads(self.scope(), name.symbol)
            .map_or(&[][..], |known| &self.declared.scopes.overloads[known]);
        if known.contains(&Callable::Function(function)) {
            return Ok(());
        }
        self.add_overload(self.scope(), name, Callable::Function(function))
    }

    /// A struct declares each method once, and a function cannot become `static`.
    fn contradicts(&self, earlier: FunctionId, later: &Function) -> bool {
        match later.scope {
            hl::Scope::Struct(_) => !self.is_in_instance(later.scope),
            _ => later.is_static && !self.program.functions[earlier].is_static,
        }
    }

    /// The scope that a declaration belongs to, and the one in which to look up its names.
    pub fn home_of(&mut self, decl: &ast::Decl) -> Checked<(ScopeId, ScopeId)> {
        let home = match (decl.qualifier, self.owner()) {
            (Some(qualifier), _) => self.resolve_scope(qualifier)?,
            (None, hl::Scope::Function(_)) => {
                let home = self.declared.scopes.namespace_around(self.scope());
                return Ok((home, self.declared.scopes.add_prototype(self.scope(), decl.name.symbol, home)));
            }
            (None, _) => return Ok((self.scope(), self.scope())),
        };
        Ok((home, self.declared.scopes.add_outlying(home, self.scope())))
    }

    fn schedule_body(&mut self, function: FunctionId, written: ast::Function) {
        let scope = self.program.functions[function].scope;
        match scope {
            _ if self.is_in_instance(scope) => {}
            hl::Scope::Struct(owner) if matches!(self.record(owner).state, RecordState::Open(_)) => {
                self.declared.records.deferred_methods.extend(written.body.map(|_| function));
            }
            _ => {
                self.check_defaults(function);
                self.check_pending_body(function);
            }
        }
    }

    pub fn check_header(&mut self, decl: &ast::Decl, written: ast::Function) -> Checked<Header> {
        let (name, modifiers) = (decl.name, self.ast[written.return_type].modifiers);
        let scope = self.owner();
        self.check_specifiers(written.return_type, Site::Function, name.span);
        self.check_method_rules(name, written, scope)?;
        let attributes = self.function_attributes(decl.attributes);
        let result = match written.is_conversion {
            true => self.resolve_type(written.return_type),
            false => self.leading_type(written.return_type),
        };
        let parameters = self.check_parameters(&self.ast[written.parameters]);
        let mut result = self.new_variable(name, result?, modifiers);
        if written.is_conversion {
            result.name = self.program.names.intern("operator.cast");
        }
        result.semantic = self.only_semantic(decl.annotations, "a function");
        if result.ty != TypeId::VOID {
            self.require_storable(result.ty, name, "a function's result")?;
        }
        let is_static = modifiers.contains(Modifiers::STATIC);
        let is_defined_in_struct = written.body.is_some()
            && matches!(scope, hl::Scope::Struct(owner) if matches!(self.record(owner).state, RecordState::Open(_)));
        let function = Function {
            result,
            scope,
            template_arguments: Vec::new(),
            is_method: matches!(scope, hl::Scope::Struct(_)) && !is_static,
            is_export: modifiers.contains(Modifiers::EXPORT),
            is_static,
            is_inline: modifiers.contains(Modifiers::INLINE) || is_defined_in_struct || self.is_in_instance(scope),
            parameters: parameters?,
            attributes,
            body: None,
        };
        self.check_shared_parameters(&function, name.span);
        let info = FunctionInfo {
            pending: written.body.map(|block| PendingBody {
                block,
                parameters: written.parameters,
                vantage: self.declared.scopes.vantage(self.scope()),
            }),
            is_const: written.is_const,
            must_be_used: self.has_attribute(decl.attributes, super::attribute::NO_DISCARD),
            defaults: self.written_defaults(&self.ast[written.parameters]),
            ..FunctionInfo::default()
        };
        Ok(Header { function, info, vulkan: self.vulkan_attributes(decl.attributes, vulkan::Site::Function) })
    }

    /// Checks all, even if some fail.
    fn check_parameters(&mut self, written: &[ast::Parameter]) -> Checked<Vec<Parameter>> {
        let mut parameters = Vec::with_capacity(written.len());
        for (index, parameter) in written.iter().enumerate() {
            let mut scope = self.scope();
            if self.names_parameter(parameter.ty, &written[..index]) {
                scope = self.declared.scopes.add_block(scope);
                for &Parameter { local, .. } in &parameters {
                    self.declared.scopes.bind(scope, self.program.code.locals[local].name, Entity::Local(local));
                }
            }
            parameters.extend(self.in_scope(scope, |checker| checker.check_parameter(parameter)).ok());
        }
        if parameters.len() == written.len() { Ok(parameters) } else { Err(Reported) }
    }

    /// Whether a type has one of the `earlier` parameters under `__decltype` or `sizeof`.
    #[inline]
    fn names_parameter(&self, ty: ast::TypeId, earlier: &[ast::Parameter]) -> bool {
        let ast::Type { base, dimensions, .. } = self.ast[ty];
        let mut is_parameter = |name| earlier.iter().any(|parameter| parameter.name.symbol == name);
        !(matches!(base, BaseType::Numeric(..)) && dimensions.is_empty())
            && self.ast.any_name(Mention::Type(ty), &mut is_parameter)
    }

    fn check_parameter(&mut self, written: &ast::Parameter) -> Checked<Parameter> {
        let ast::Type { modifiers, span, .. } = self.ast[written.ty];
        let name =
            ast::Name { span: if written.name.span == Span::NONE { span } else { written.name.span }, ..written.name };
        self.check_specifiers(written.ty, Site::Parameter, name.span);
        let (qualified, is_stored_by_typedef) = self.parameter_type(written.ty)?;
        self.require_storable(self.program.types.innermost(qualified.ty), name, "a parameter")?;
        let mut variable = self.new_variable(name, qualified, modifiers);
        self.check_unplaced(written.annotations, variable.ty);
        variable.semantic = self.semantics(written.annotations).next();
        let direction = match (modifiers.contains(Modifiers::IN), modifiers.contains(Modifiers::OUT)) {
            (true, true) => Direction::InOut,
            (false, true) => Direction::Out,
            (_, false) => Direction::In,
        };
        if direction != Direction::InOut
            && self.program.types.object(variable.ty).is_some_and(|object| object.kind.is_stream())
        {
            self.error(Code::ParameterDirection, span, "a stream parameter must be 'inout'");
        }
        self.check_parameter_role(modifiers, direction, span);
        let is_aggregate = matches!(self.program.types.get(variable.ty), Type::Array { .. } | Type::Struct(_));
        variable.modifiers.set(Modifiers::BORROWED, is_aggregate && direction == Direction::In);
        variable.modifiers.set(Modifiers::DECLARED_CONST, qualified.is_const);
        let is_input = direction == Direction::In && variable.semantic.is_some() && self.numeric(variable.ty).is_some();
        variable.modifiers.set(Modifiers::STORED_BY_TYPEDEF, is_input && is_stored_by_typedef);
        let local = self.program.code.locals.push(variable);
        self.observe(name.span, Sighting::Declared(name.symbol, Entity::Local(local)));
        self.parameter_attributes(local, written.attributes);
        Ok(Parameter { local, direction })
    }

    pub fn add_function(&mut self, Header { mut function, info, vulkan }: Header) -> FunctionId {
        if let (true, hl::Scope::Struct(owner)) = (function.is_method, function.scope) {
            let ty = self.program.types.intern(Type::Struct(owner));
            let mut this = Variable::new(self.program.names.intern("this"), ty, function.result.span);
            this.modifiers = Modifiers::BORROWED;
            this.modifiers.set(Modifiers::CONST, info.is_const);
            let direction = if info.is_const { Direction::In } else { Direction::InOut };
            function.parameters.insert(0, Parameter { local: self.program.code.locals.push(this), direction });
        }
        let id = self.declared.functions.push(info);
        self.mark_vulkan_function(id, vulkan);
        self.program.add_function(function)
    }

    /// The function of `scope` that `header` declares again.
    fn find_declared(&mut self, scope: ScopeId, header: &Header) -> Option<FunctionId> {
        let overloads = self.declared_overloads(scope, header.function.result.name)?;
        let alike = self.is_large(overloads).then(|| {
            let types = header.function.parameters.iter().map(|parameter| self.program.code.locals[parameter.local].ty);
            self.overloads_taking(overloads, &types.collect::<Vec<_>>())
        });
        let mut functions = Callable::functions(alike.as_deref().unwrap_or(&self.declared.scopes.overloads[overloads]));
        functions.find(|&id| self.program.functions[id].scope == header.function.scope && self.declares(header, id))
    }

    /// A prototype without a body that differs from this definition only between `out` and `inout`. To DXC's linker
    /// they are one function.
    fn find_prototype(&self, scope: ScopeId, Header { function, info, .. }: &Header) -> Option<FunctionId> {
        let has_outputs = function.parameters.iter().any(|parameter| parameter.direction != Direction::In);
        if !has_outputs || info.pending.is_none() || matches!(function.scope, hl::Scope::Struct(_)) {
            return None;
        }
        let key = |parameter: &Parameter| (self.passed_as(parameter), parameter.direction == Direction::In);
        let overloads = self.declared_overloads(scope, function.result.name)?;
        Callable::functions(&self.declared.scopes.overloads[overloads]).find(|&id| {
            let earlier = &self.program.functions[id];
            earlier.body.is_none()
                && !self.declared.functions[id].calls.has_withheld_error()
                && earlier.scope == function.scope
                && earlier.parameters.iter().map(key).eq(function.parameters.iter().map(key))
        })
    }

    pub fn declares(&self, header: &Header, id: FunctionId) -> bool {
        header.info.is_const == self.declared.functions[id].is_const
            && self.same_parameters(&header.function.parameters, self.explicit_parameters(id))
    }

    pub fn same_parameters(&self, first: &[Parameter], second: &[Parameter]) -> bool {
        let key = |parameter: &Parameter| (self.passed_as(parameter), parameter.direction);
        first.iter().map(key).eq(second.iter().map(key))
    }

    /// The type of `parameter`, and whether it is groupshared.
    fn passed_as(&self, parameter: &Parameter) -> (TypeId, bool) {
        (self.program.code.locals[parameter.local].ty, self.program.is_groupshared(parameter.local))
    }

    /// Merges a later declaration into a function. A definition's names and semantics are the ones kept.
    pub fn redeclare(
        &mut self,
        id: FunctionId,
        Header { function: later, info: later_info, vulkan }: Header,
        name: ast::Name,
    ) -> Checked<()> {
        let is_instantiated = self.function_instance_of(id).is_some() || self.is_in_instance(later.scope);
        let (function, info) = (&mut self.program.functions[id], &mut self.declared.functions[id]);
        if function.result.ty != later.result.ty {
            let error =
                Diagnostic::error(Code::Redefinition, name.span, "functions cannot differ only in what they return");
            let earlier = function.result.span;
            return self.fail_with(error.with_label(earlier, "the earlier declaration is here"));
        }
        let is_settled =
            later_info.pending.is_none() && !is_instantiated && (function.body.is_some() || info.pending.is_some());
        if later_info.pending.is_some() {
            if function.body.is_some() || (info.pending.is_some() && !is_instantiated) {
                let earlier = function.result.span;
                return self.redefinition_of(name, Some(earlier));
            }
            info.pending = later_info.pending;
            function.result = Variable { semantic: later.result.semantic.or(function.result.semantic), ..later.result };
            let (explicit, locals) = (usize::from(function.is_method).., &mut self.program.code.locals);
            for (first, defined) in function.parameters[explicit.clone()].iter().zip(&later.parameters) {
                let is_const = locals[first.local].modifiers.contains(Modifiers::DECLARED_CONST);
                locals[defined.local].modifiers.set(Modifiers::DECLARED_CONST, is_const);
            }
            function.parameters.splice(explicit, later.parameters);
        }
        function.is_export |= later.is_export;
        info.must_be_used |= later_info.must_be_used;
        for attribute in later.attributes.iter().filter(|_| is_settled) {
            if !function.attributes.iter().any(|it| (it.kind, &it.arguments) == (attribute.kind, &attribute.arguments))
            {
                let message = "this attribute is ignored, as it comes after the function's definition";
                self.diagnostics.warning(Code::IgnoredAttributes, attribute.span, message);
            }
        }
        if !is_settled {
            function.attributes.retain(|earlier| later.attributes.iter().all(|it| it.kind != earlier.kind));
            function.attributes.extend(later.attributes);
        }
        self.mark_vulkan_function(id, vulkan);
        self.merge_defaults(id, later_info.defaults);
        Ok(())
    }

    /// The parameters after `this`.
    pub fn explicit_parameters(&self, id: FunctionId) -> &[Parameter] {
        let function = &self.program.functions[id];
        &function.parameters[usize::from(function.is_method)..]
    }

    pub fn is_const_method(&self, id: FunctionId) -> bool {
        self.declared.functions[id].is_const
    }

    /// Whether `id`, or the struct that is its `result`, is marked `[[nodiscard]]`.
    pub fn must_be_used(&self, id: FunctionId, result: TypeId) -> bool {
        match self.program.types.get(result) {
            Type::Void => false,
            Type::Struct(record) if self.declared.records.get(record).is_some_and(|it| it.must_be_used) => true,
            _ => self.declared.functions[id].must_be_used,
        }
    }

    pub fn has_pending_body(&self, id: FunctionId) -> bool {
        self.declared.functions[id].pending.is_some()
    }

    pub fn drop_pending_body(&mut self, id: FunctionId) {
        self.declared.functions[id].pending = None;
    }

    /// Gives `id` the pending body of `definition`, with the parameters that this names.
    pub fn adopt_body(&mut self, id: FunctionId, definition: FunctionId) {
        self.declared.functions[id].pending = self.declared.functions[definition].pending;
        let parameters = self.explicit_parameters(definition).to_vec();
        let function = &mut self.program.functions[id];
        function.parameters.splice(usize::from(function.is_method).., parameters);
    }

    pub fn check_pending_body(&mut self, id: FunctionId) {
        let Some(PendingBody { block, parameters, vantage }) = self.declared.functions[id].pending.take() else {
            return;
        };
        let scope = self.declared.scopes.resume_in_function(vantage, id);
        self.elsewhere(scope, |checker| {
            let Variable { ty, span, .. } = checker.program.functions[id].result;
            let mut outcome = checker.require_complete(ty, span);
            for index in 0..checker.explicit_parameters(id).len() {
                let local = checker.explicit_parameters(id)[index].local;
                let Variable { name, ty, span, .. } = checker.program.code.locals[local];
                let declared = checker.declare(ast::Name { symbol: name, span }, Entity::Local(local));
                outcome = outcome.and(declared).and(checker.require_complete(ty, span));
            }
            checker.note_parameter_dependence(parameters);
            if checker.recover(outcome, span).is_some() {
                checker.check_body(id, block);
            }
        });
    }
}
