//! The state of one analysis, and the small operations that every part of it uses.
//!
//! A failed check has already reported why. Statements and declarations are the points of recovery, and a name whose
//! declaration failed stays bound to [`Entity::Invalid`](crate::names::Entity::Invalid), so that one mistake gives one
//! error.

use hlslc_hl::{
    ConstantBlockId, EnumId, ExprId, ExprKind, FunctionId, GlobalId, Numeric, Program, Scalar, Shape, Stmt, StructId,
    TypeId,
};
use hlslc_source::{Arena, Diagnostic, Diagnostics, Interner, List, Pool, Reported, Span, Symbol};
use hlslc_spec::{HlslVersion, Options};
use hlslc_syntax::ast::{self, Ast};
use rustc_hash::FxHashMap;

use crate::builtins::Builtins;
use crate::constant::Constants;
use crate::decl::{EnumInfo, FunctionInfo, Record};
use crate::expr::OverloadIndex;
use crate::inquiry::Probe;
use crate::names::{ScopeId, Scopes};
use crate::stmt::Frame;
use crate::template::Templates;

pub(crate) type Checked<T> = Result<T, Reported>;

pub(crate) struct Checker<'a> {
    pub ast: &'a Ast,
    pub options: &'a Options,
    pub diagnostics: &'a mut Diagnostics,
    /// The real diagnostics, while a step is tried [quietly](Checker::quietly).
    set_aside: Option<Diagnostics>,
    pub program: Program,
    pub builtins: Builtins,
    pub scopes: Scopes,
    pub overload_index: OverloadIndex,
    pub templates: Templates,
    pub constants: Constants,
    /// Parallel to the program's functions.
    pub functions: Arena<FunctionId, FunctionInfo>,
    /// Parallel to the program's enums.
    pub enums: Arena<EnumId, EnumInfo>,
    pub records: FxHashMap<StructId, Record>,
    /// The type that each struct or enum definition has made, in each instance that it is part of.
    pub defined_types: FxHashMap<(ast::DeclId, hlslc_hl::Scope), TypeId>,
    /// Methods whose bodies wait for the end of the outermost struct.
    pub deferred_methods: Vec<FunctionId>,
    /// Some minimum-precision type stands for a 16-bit one.
    pub has_stand_in_types: bool,
    pub written_uniforms: Vec<GlobalId>,
    /// The statements of every list that is still open, innermost last.
    pub open_stmts: Vec<Stmt>,

    pub last_float_literal: Span,
    pub scope: ScopeId,
    pub frame: Frame,
    /// The `cbuffer` or `tbuffer` being declared.
    pub block: Option<ConstantBlockId>,
    /// Only when an editor asks about a name.
    pub probe: Option<Box<Probe>>,
}

impl<'a> Checker<'a> {
    pub fn new(ast: &'a Ast, names: Interner, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Self {
        let variable_count = ast.decls.len() + ast.parameters.item_count() + ast.function_count;
        let scopes = Scopes::new(names.count(), variable_count, ast.function_count + ast.stmts.len() / 2);
        let mut program = Program { names, ..Program::default() };
        program.code.locals = Arena::with_capacity(variable_count);
        program.functions = Arena::with_capacity(ast.function_count);
        program.code.stmts = Pool::with_capacity(ast.stmts.len());
        program.code.operands = Pool::with_capacity(ast.expr_lists.item_count() + ast.function_count);
        program.code.exprs = Arena::with_capacity(ast.exprs.len() + ast.exprs.len() / 2);
        Checker {
            ast,
            options,
            diagnostics,
            set_aside: None,
            program,
            builtins: Builtins::default(),
            scopes,
            overload_index: OverloadIndex::default(),
            templates: Templates::default(),
            constants: Constants::default(),
            functions: Arena::with_capacity(ast.function_count),
            enums: Arena::default(),
            records: FxHashMap::default(),
            defined_types: FxHashMap::default(),
            deferred_methods: Vec::new(),
            has_stand_in_types: false,
            written_uniforms: Vec::new(),
            open_stmts: Vec::new(),
            last_float_literal: Span::NONE,
            scope: ScopeId::FILE,
            frame: Frame::default(),
            block: None,
            probe: None,
        }
    }

    /// Whether the language version is `version` or later.
    pub fn since(&self, version: HlslVersion) -> bool {
        self.options.hlsl_version >= version
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.program.text(symbol)
    }

    pub fn ty(&self, expr: ExprId) -> TypeId {
        self.program.code[expr].ty
    }

    pub fn span(&self, expr: ExprId) -> Span {
        self.program.code[expr].span
    }

    pub fn kind(&self, expr: ExprId) -> ExprKind {
        self.program.code[expr].kind
    }

    pub fn add(&mut self, kind: ExprKind, ty: TypeId, span: Span) -> ExprId {
        self.program.code.add(kind, ty, span)
    }

    pub fn list(&mut self, operands: &[ExprId]) -> List<ExprId> {
        self.program.code.operands.add(operands.iter().copied())
    }

    pub fn numeric(&self, ty: TypeId) -> Option<Numeric> {
        self.program.types.numeric(ty)
    }

    pub fn numeric_type(&mut self, scalar: Scalar, shape: Shape) -> TypeId {
        self.program.types.numeric_type(scalar, shape)
    }

    #[cold]
    pub fn error(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Reported {
        let diagnostic = Diagnostic::error(code, span, message);
        // Shared headers hold functions for other stages and models, and DXC does not mind those that go unused.
        if code == "unsupported" { self.report_if_called(diagnostic) } else { self.diagnostics.report(diagnostic) }
    }

    #[cold]
    pub fn fail<T>(&mut self, code: &'static str, span: Span, message: impl Into<String>) -> Checked<T> {
        Err(self.error(code, span, message))
    }

    #[cold]
    pub fn fail_with<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        Err(self.diagnostics.report(diagnostic))
    }

    #[cold]
    pub fn warning(&mut self, code: &'static str, span: Span, message: impl Into<String>) {
        self.diagnostics.warning(code, span, message);
    }

    /// Carries on after a step at `span` that may have failed.
    pub fn recover<T>(&mut self, result: Checked<T>, span: Span) -> Option<T> {
        self.frame.has_failed |= result.is_err();
        // The step may have met something that went wrong `quietly`, and it must not be dropped in silence.
        if result.is_err() && self.diagnostics.error_count() == 0 && !self.has_withheld_error() {
            self.error("invalid-instantiation", span, "this uses a template that could not be instantiated");
        }
        result.ok()
    }

    /// Tries a step and discards what it has to say.
    pub fn quietly<T>(&mut self, step: impl FnOnce(&mut Self) -> Checked<T>) -> Option<T> {
        let outer = std::mem::take(self.diagnostics);
        let outer = if self.is_quiet() { Some(outer) } else { self.set_aside.replace(outer) };
        let result = step(self);
        let outer = outer.or_else(|| self.set_aside.take()).unwrap_or_default();
        let discarded = std::mem::replace(self.diagnostics, outer);
        result.ok().filter(|_| discarded.error_count() == 0)
    }

    pub fn is_quiet(&self) -> bool {
        self.set_aside.is_some()
    }

    /// Runs a step whose outcome is kept, and whose errors therefore count even in an attempt.
    pub fn aloud<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let Some(real) = self.set_aside.take() else { return step(self) };
        let attempt = std::mem::replace(self.diagnostics, real);
        let result = step(self);
        self.set_aside = Some(std::mem::replace(self.diagnostics, attempt));
        result
    }

    pub fn in_scope<T>(&mut self, scope: ScopeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = step(self);
        self.scope = outer;
        result
    }

    /// Runs a step in a new scope inside the current one.
    pub fn in_block<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add_block(self.scope);
        self.in_scope(scope, step)
    }

    /// Runs a step in `scope` as if no function or constant block were being checked.
    pub fn elsewhere<T>(&mut self, scope: ScopeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::take(&mut self.frame), self.block.take());
        let result = self.in_scope(scope, step);
        (self.frame, self.block) = outer;
        result
    }
}
