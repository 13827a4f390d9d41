//! Globals, static members and locals.

use hlslc_hl::{self as hl, ExprId, Global, GlobalId, LocalId, StmtKind, Storage, Type, TypeId, Variable};
use hlslc_source::{Code, List, Symbol};
use hlslc_spec::object::ObjectKind;
use hlslc_syntax::ast::{self, Modifiers};

use crate::constant::VariableId;
use crate::names::{Entity, ScopeId, Wanted};
use crate::types::{Qualified, Site};
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn declare_variable(&mut self, id: ast::DeclId, written: ast::Variable) -> Checked<()> {
        let decl = &self.ast[id];
        self.ignore_attributes(decl.attributes);
        if let Some(width) = written.bit_width {
            return self.fail(Code::BitField, self.ast[width].span, "only a field can be a bit field");
        }
        if let Some(qualifier) = decl.qualifier {
            let home = self.resolve_scope(qualifier)?;
            if self.postpones_static_member(home, id) {
                return Ok(());
            }
            let scope = self.declared.scopes.add_outlying(home, self.scope());
            return self.define_static_member(home, scope, decl, written);
        }
        if let hl::Scope::Function(_) = self.owner() {
            return self.declare_local(decl, written);
        }
        if let Some(ty) = self.subobject_type(written.ty) {
            return self.declare_subobject(decl.name, ty, written.initializer);
        }
        let is_heap = matches!(self.text(decl.name.symbol), "ResourceDescriptorHeap" | "SamplerDescriptorHeap");
        if is_heap && self.scope() == ScopeId::FILE && self.options.profile.has_model(6) {
            return self.redefinition(decl.name);
        }
        if self.is_self_referring(decl.name, written) {
            let global = self.add_global(decl, ast::Variable { initializer: None, ..written })?;
            self.declare(decl.name, Entity::Global(global))?;
            return self.define_static_member(self.scope(), self.scope(), decl, written);
        }
        let global = self.add_global(decl, written)?;
        if written.initializer.is_none() {
            self.note_static_without_value(global);
        }
        if self.constant_block().is_some() && matches!(self.owner(), hl::Scope::Namespace(_)) {
            self.declared.scopes.add_buffer_member(decl.name.symbol, Entity::Global(global));
        }
        self.declare(decl.name, Entity::Global(global))
    }

    /// Whether a static is named in its own initialiser, and so must be declared before that is checked.
    fn is_self_referring(&self, name: ast::Name, written: ast::Variable) -> bool {
        let ast::Type { base, modifiers, dimensions, .. } = self.ast[written.ty];
        let is_sized = self.ast[dimensions].iter().all(|dimension| dimension.length.is_some());
        written.initializer.is_some_and(|value| {
            modifiers.contains(Modifiers::STATIC)
                && is_sized
                && !matches!(base, ast::BaseType::Auto)
                && self.ast.any_name(ast::Mention::Expr(value), &mut |mentioned| mentioned == name.symbol)
        })
    }

    /// Rejects the types that `described`, a kind of variable, cannot have.
    pub(super) fn require_storable(&mut self, ty: TypeId, name: ast::Name, described: &str) -> Checked<()> {
        let types = &self.program.types;
        let has_no_values = match types.get(types.innermost(ty)) {
            Type::Void | Type::String => true,
            Type::Numeric(numeric) => numeric.scalar.is_literal(),
            Type::Struct(id) => self.declared.records.is_interface(id),
            _ => false,
        };
        match types.get(ty) {
            _ if has_no_values => self.fail(
                Code::VariableType,
                name.span,
                format!("{described} cannot have type '{}'", self.type_name(ty)),
            ),

            Type::Array { length: None, .. } if !types.has_object(ty) => {
                self.fail(Code::ArraySize, name.span, format!("array '{}' needs a size", self.text(name.symbol)))
            }
            _ => Ok(()),
        }
    }

    /// The type of a variable. If it is `auto`, the initialiser has to be checked first, and is returned too.
    fn variable_type(&mut self, name: ast::Name, written: ast::Variable) -> Checked<(Qualified, Option<ExprId>)> {
        let ty = &self.ast[written.ty];
        let (ast::BaseType::Auto, Some(initializer)) = (ty.base, written.initializer) else {
            let mut qualified = self.resolve_type(written.ty)?;
            // `__decltype` can give the type of a literal.
            qualified.ty = self.settled_type(qualified.ty);
            // A static member may be of its own struct, and get its value after that.
            let is_own = written.initializer.is_none()
                && matches!((self.program.types.get(self.program.types.innermost(qualified.ty)), self.owner()),
                    (Type::Struct(id), hl::Scope::Struct(owner)) if id == owner);
            if !is_own {
                self.require_complete(qualified.ty, ty.span)?;
            }
            return Ok((qualified, None));
        };
        let problem = match self.ast[initializer].kind {
            _ if !ty.dimensions.is_empty() => Some("'auto' cannot be the element of an array"),
            ast::ExprKind::InitializerList(_) => Some("'auto' cannot take its type from a list in braces"),
            _ if self.ast.any_name(ast::Mention::Expr(initializer), &mut |mentioned| mentioned == name.symbol) => {
                Some("an 'auto' variable cannot appear in its own initialiser")
            }
            _ => None,
        };
        problem.map_or(Ok(()), |problem| self.fail(Code::MisplacedAuto, ty.span, problem))?;
        let value = self.check_expr(initializer)?;
        let value = self.settle(value);
        let kind = self.program.types.object(self.ty(value)).map(|object| object.kind);
        if matches!(kind, Some(ObjectKind::HeapResource | ObjectKind::HeapSampler)) || self.ty(value) == TypeId::STRING
        {
            return self.fail(
                Code::MisplacedAuto,
                ty.span,
                "'auto' cannot take its type from a string or a descriptor heap",
            );
        }
        let qualified = self.qualify(Qualified::plain(self.ty(value)), ty)?;
        Ok((self.packed(qualified, written.ty), Some(value)))
    }

    /// Checks a variable's initialiser, if it has one, and takes an open array's length from it.
    fn initial_value(&mut self, variable: &mut Variable, written: ast::Variable) -> Checked<Option<ExprId>> {
        let Some(initializer) = written.initializer else { return Ok(None) };
        let value = self.check_initializer(initializer, variable.ty, variable.span)?;
        variable.ty = self.ty(value);
        self.lint_coherence(value, variable.ty, variable.modifiers);
        Ok(Some(value))
    }

    pub fn add_global(&mut self, decl: &ast::Decl, written: ast::Variable) -> Checked<GlobalId> {
        let (name, modifiers) = (decl.name, self.ast[written.ty].modifiers);
        self.check_specifiers(written.ty, Site::Global, name.span);
        let (qualified, deduced) = self.variable_type(name, written)?;
        let mut variable = self.new_variable(name, qualified, modifiers);
        variable.semantic = self.semantics(decl.annotations).next();
        let initializer =
            deduced.map_or_else(|| self.initial_value(&mut variable, written), |value| Ok(Some(value)))?;
        let scope = self.owner();
        if variable.ty != TypeId::STRING && !matches!(scope, hl::Scope::Struct(_)) {
            self.require_storable(variable.ty, name, "a variable")?;
        }
        self.check_global_place(name, variable.ty, modifiers);
        if let (hl::Scope::Struct(_), Some(value), false) = (scope, initializer, qualified.is_const) {
            self.error(
                Code::FieldInitializer,
                self.span(value),
                "a static member needs 'const' to be initialised in its struct",
            );
        }
        let storage = self.storage(variable.ty, modifiers, initializer.is_some());
        variable.modifiers.remove(Modifiers::GROUPSHARED);
        let (registers, pack_offset) =
            (self.registers(decl.annotations, self.register_letters(variable.ty)), self.pack_offset(decl.annotations));
        let global =
            Global { registers, pack_offset, block: self.constant_block(), ..Global::new(variable, scope, storage) };
        let id = self.program.globals.push(global);
        let initializer = if self.is_for_vulkan() {
            self.mark_vulkan_global(id, (decl.attributes, written.ty), initializer)
        } else {
            initializer
        };
        if let (Some(value), Storage::Uniform(_)) = (initializer, storage) {
            self.declared.uniforms.ignored_initializers.insert(id, value);
        }
        match (initializer, storage) {
            (Some(value), Storage::Static) => self.initialize_static(id, value),
            (Some(_), _) if !modifiers.contains(Modifiers::STATIC) && self.constant_block().is_none() => {
                if modifiers.contains(Modifiers::EXTERN) {
                    self.warning(Code::ExternInitializer, name.span, "an 'extern' variable has an initialiser");
                }
                self.warning(Code::IgnoredInitializer, name.span, "Initializer of external global will be ignored");
            }
            _ => {}
        }
        Ok(id)
    }

    fn check_global_place(&mut self, name: ast::Name, ty: TypeId, modifiers: Modifiers) {
        let scope = self.owner();
        let (code, message) = match scope {
            hl::Scope::Struct(_) if self.is_in_function(scope) => {
                (Code::MisplacedDeclaration, "a struct in a function cannot have static members")
            }
            hl::Scope::Struct(_) if modifiers.contains(Modifiers::GROUPSHARED) => {
                (Code::MisplacedModifier, "'groupshared' is not valid on a member")
            }
            _ if ty == TypeId::STRING && (self.constant_block().is_some() || modifiers.contains(Modifiers::EXTERN)) => {
                (Code::VariableType, "a string can be neither 'extern' nor in a constant buffer")
            }
            _ => return,
        };
        self.error(code, name.span, message);
    }

    fn storage(&self, ty: TypeId, modifiers: Modifiers, is_initialized: bool) -> Storage {
        // A resource with an initialiser is another name for it, and gets no binding.
        let is_alias = is_initialized && self.program.types.object(self.program.types.innermost(ty)).is_some();
        if modifiers.contains(Modifiers::GROUPSHARED) {
            Storage::Groupshared
        } else if modifiers.contains(Modifiers::STATIC) || is_alias || ty == TypeId::STRING {
            Storage::Static
        } else {
            Storage::Uniform(self.constant_block())
        }
    }

    fn initialize_static(&mut self, id: GlobalId, value: ExprId) {
        let value = self.short_circuited(value);
        let constant = self.folded(value);
        self.schedule_initializer(id, value, constant.is_some());
        let global = &mut self.program.globals[id];
        global.initializer = constant.or(Some(value));
        if let (Some(constant), true) = (constant, global.variable.modifiers.contains(Modifiers::CONST)) {
            self.declared.constants.define(VariableId::Global(id), constant);
        }
    }

    /// Gives a static of `home` its value, which is checked in `scope`, as `int S::member = 1;` does.
    fn define_static_member(
        &mut self,
        home: ScopeId,
        scope: ScopeId,
        decl: &ast::Decl,
        written: ast::Variable,
    ) -> Checked<()> {
        let name = decl.name;
        let Some(Entity::Global(id)) = self.declared.scopes.declared(home, name.symbol, Wanted::Anything) else {
            return self.fail(
                Code::UnknownMember,
                name.span,
                format!("no static member named '{}'", self.text(name.symbol)),
            );
        };
        let ty = self.in_scope(scope, |checker| checker.leading_type(written.ty))?.ty;
        self.require_complete(ty, self.ast[written.ty].span)?;
        let mut variable = Variable { ty, ..self.program.globals[id].variable };
        let value = self.in_scope(scope, |checker| checker.initial_value(&mut variable, written))?;
        let global = &mut self.program.globals[id];
        let is_open = self.program.types.flat_length(global.variable.ty).is_none();
        if (global.variable.ty != variable.ty && !is_open) || (global.initializer.is_some() && value.is_some()) {
            let earlier = global.variable.span;
            return self.redefinition_of(name, Some(earlier));
        }
        global.variable = variable;
        if let (Some(value), Storage::Static) = (value, global.storage) {
            self.initialize_static(id, value);
        }
        Ok(())
    }

    fn declare_local(&mut self, decl: &ast::Decl, written: ast::Variable) -> Checked<()> {
        let (name, modifiers) = (decl.name, self.ast[written.ty].modifiers);
        self.check_specifiers(written.ty, Site::Local, name.span);
        self.reject_annotations(decl.annotations, "a local variable");
        let (qualified, deduced) = self.variable_type(name, written)?;
        let mut variable = self.new_variable(name, qualified, modifiers);
        if !decl.attributes.is_empty()
            && let Some(outcome) = self.declare_inline_local(decl, variable, written.initializer)
        {
            return outcome;
        }
        if modifiers.contains(Modifiers::STATIC) {
            let early = self.is_self_referring(name, written).then(|| self.add_static(variable, self.owner()));
            early.map_or(Ok(()), |global| self.declare(name, Entity::Global(global)))?;
            let value = deduced.map_or_else(|| self.initial_value(&mut variable, written), |value| Ok(Some(value)))?;
            self.require_storable(variable.ty, name, "a local variable")?;
            let global = early.unwrap_or_else(|| self.add_static(variable, self.owner()));
            value.into_iter().for_each(|value| self.initialize_static_local(global, value));
            return self.declare(name, Entity::Global(global));
        }
        if self.diagnostics.wants_extra_warnings {
            self.lint_shadowing(name);
        }
        let local = self.program.code.locals.push(variable);
        self.declare(name, Entity::Local(local))?;
        let first_expr = self.program.code.exprs.len();
        let value = deduced.map_or_else(|| self.initial_value(&mut variable, written), |value| Ok(Some(value)));
        let value =
            value.and_then(|value| self.require_storable(variable.ty, name, "a local variable").map(|()| value));
        if value.is_err() && (qualified.is_const || self.program.types.leaf_count(variable.ty) == 0) {
            self.declared.scopes.bind(self.scope(), name.symbol, Entity::Invalid);
        }
        self.program.code.locals[local].ty = variable.ty;
        let value = value?.map(|value| if qualified.is_const { self.short_circuited(value) } else { value });
        self.emit_local(local, value, first_expr);
        Ok(())
    }

    /// `first_expr` is the number of expressions that there were before the initialiser.
    fn emit_local(&mut self, local: LocalId, initializer: Option<ExprId>, first_expr: usize) {
        let Variable { span, modifiers, .. } = self.program.code.locals[local];
        let reads_itself = self.mentions(first_expr, local);
        self.emit(StmtKind::Declare { local, initializer: initializer.filter(|_| !reads_itself) }, span);
        match initializer {
            Some(value) if reads_itself => {
                self.lint_self_initialization(local, value);
                let target = self.local(local, span);
                let assignment = self.assignment(target, value, span);
                self.emit(StmtKind::Expr(assignment), span);
            }
            Some(value) if modifiers.contains(Modifiers::CONST) => {
                self.declared.constants.define(VariableId::Local(local), value)
            }
            _ => {}
        }
    }

    pub fn add_static(&mut self, variable: Variable, scope: hl::Scope) -> GlobalId {
        self.program.globals.push(Global::new(variable, scope, Storage::Static))
    }

    fn initialize_static_local(&mut self, id: GlobalId, value: ExprId) {
        let Global { variable, scope, .. } = self.program.globals[id];
        let (span, value) = (variable.span, self.short_circuited(value));
        if self.evaluate(value).is_some() {
            return self.initialize_static(id, value);
        }
        // It is assigned when control first reaches it.
        self.program.globals[id].variable.modifiers.remove(Modifiers::CONST);
        let flag_name: Symbol = self.program.names.intern(&format!("{}.initialized", self.text(variable.name)));
        let flag = self.add_static(Variable::new(flag_name, TypeId::BOOL, span), scope);
        let (condition, truth) = (self.global(flag, span), self.integer(1, TypeId::BOOL, span));
        let reject = self.in_list(|checker| {
            for (global, value) in [(flag, truth), (id, value)] {
                let target = checker.global(global, span);
                let assignment = checker.assignment(target, value, span);
                checker.emit(StmtKind::Expr(assignment), span);
            }
        });
        self.emit(StmtKind::If { condition, accept: List::EMPTY, reject, hint: None }, span);
    }
}
