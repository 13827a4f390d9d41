//! The state of one analysis, and the small operations that every part of it uses.
//!
//! A failed check has already reported why. Statements and declarations are the points of recovery, and a name whose
//! declaration failed stays bound to [`Entity::Invalid`](crate::names::Entity::Invalid), so that one mistake gives one
//! error.

use hlslc_hl::{ConstantBlockId, ExprId, ExprKind, Numeric, Program, Scalar, Shape, TypeId};
use hlslc_source::{Code, Diagnostic, Diagnostics, List, Reported, Span, Symbol};
use hlslc_spec::intrinsic::Intrinsic;
use hlslc_spec::{HlslVersion, Options};
use hlslc_syntax::ast::Ast;

use crate::declarations::{Declarations, Declared};
use crate::inquiry::Observer;
use crate::names::ScopeId;
use crate::stmt::{Frame, OpenStmts};

pub(crate) type Checked<T> = Result<T, Reported>;

/// Adds to [`Declarations`]. Its other state says where it is, and is all at rest between two declarations of the file.
///
/// All parts of analysis build the program and report. Every other field is private to the module that defines its type.
pub(crate) struct Checker<'a> {
    pub ast: &'a Ast,
    pub options: &'a Options,
    pub diagnostics: &'a mut Diagnostics,
    /// The real diagnostics, while a step is tried [quietly](Checker::quietly).
    set_aside: Option<Diagnostics>,
    pub program: Program,
    pub declared: Declared,

    scope: ScopeId,
    pub frame: Frame,
    pub open_stmts: OpenStmts,
    /// The `cbuffer` or `tbuffer` being declared.
    block: Option<ConstantBlockId>,
    pub observer: Observer,
}

impl<'a> Checker<'a> {
    /// Goes on at file scope after `earlier`.
    pub fn new(earlier: Declarations, ast: &'a Ast, options: &'a Options, diagnostics: &'a mut Diagnostics) -> Self {
        Checker {
            ast,
            options,
            diagnostics,
            set_aside: None,
            program: earlier.program,
            declared: earlier.declared,
            scope: ScopeId::FILE,
            frame: Frame::default(),
            open_stmts: OpenStmts::default(),
            block: None,
            observer: Observer::default(),
        }
    }

    pub fn scope(&self) -> ScopeId {
        self.scope
    }

    /// What the declarations of the current scope belong to.
    pub fn owner(&self) -> hlslc_hl::Scope {
        self.declared.scopes.owner(self.scope)
    }

    pub fn constant_block(&self) -> Option<ConstantBlockId> {
        self.block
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

    pub fn intrinsic_node(&mut self, intrinsic: Intrinsic, operands: &[ExprId], ty: TypeId, span: Span) -> ExprId {
        let arguments = self.list(operands);
        self.add(ExprKind::Intrinsic { intrinsic, arguments }, ty, span)
    }

    /// `value` has the type of `target`.
    pub fn assignment(&mut self, target: ExprId, value: ExprId, span: Span) -> ExprId {
        self.add(ExprKind::Assign { target, value }, self.ty(target), span)
    }

    /// An expression of type `void` that does nothing.
    pub fn nothing(&mut self, span: Span) -> ExprId {
        self.add(ExprKind::Construct(List::EMPTY), TypeId::VOID, span)
    }

    pub fn numeric(&self, ty: TypeId) -> Option<Numeric> {
        self.program.types.numeric(ty)
    }

    pub fn numeric_type(&mut self, scalar: Scalar, shape: Shape) -> TypeId {
        self.program.types.numeric_type(scalar, shape)
    }

    #[cold]
    pub fn error(&mut self, code: Code, span: Span, message: impl Into<String>) -> Reported {
        let diagnostic = Diagnostic::error(code, span, message);
        // Shared headers hold functions for other stages and models, and DXC does not mind those that go unused.
        if code == Code::Unsupported { self.report_if_called(diagnostic) } else { self.diagnostics.report(diagnostic) }
    }

    #[cold]
    pub fn fail<T>(&mut self, code: Code, span: Span, message: impl Into<String>) -> Checked<T> {
        Err(self.error(code, span, message))
    }

    #[cold]
    pub fn fail_with<T>(&mut self, diagnostic: Diagnostic) -> Checked<T> {
        Err(self.diagnostics.report(diagnostic))
    }

    #[cold]
    pub fn warning(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.diagnostics.warning(code, span, message);
    }

    /// Carries on after a step at `span` that may have failed.
    pub fn recover<T>(&mut self, result: Checked<T>, span: Span) -> Option<T> {
        self.frame.note_outcome(&result);
        // The step may have met something that went wrong `quietly`, and it must not be dropped in silence.
        if result.is_err() && self.diagnostics.error_count() == 0 && !self.has_withheld_error() {
            self.error(Code::InvalidInstantiation, span, "this uses a template that could not be instantiated");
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
        let scope = self.declared.scopes.add_block(self.scope);
        self.in_scope(scope, step)
    }

    pub fn in_constant_block(&mut self, block: ConstantBlockId, step: impl FnOnce(&mut Self)) {
        let outer = self.block.replace(block);
        step(self);
        self.block = outer;
    }

    /// Runs a step in `scope` as if no function or constant block were being checked.
    pub fn elsewhere<T>(&mut self, scope: ScopeId, step: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (std::mem::take(&mut self.frame), self.block.take());
        let result = self.in_scope(scope, step);
        (self.frame, self.block) = outer;
        result
    }
}
