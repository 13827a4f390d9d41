//! Constant expressions, evaluated on demand.
//!
//! Only what the language needs is evaluated here: sizes, attributes, labels, template arguments and literal
//! arithmetic. All other folding is left to the lowering.

mod evaluate;
mod intrinsic;
mod statics;

use hlslc_hl::{ExprId, ExprKind, GlobalId, LocalId, Number, TypeId};
use hlslc_source::{Code, Freeze, LayeredMap, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::{Checked, Checker};

/// The leaves of a constant.
pub(crate) type Value = SmallVec<[Number; 4]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum VariableId {
    Local(LocalId),
    Global(GlobalId),
}

#[derive(Clone, Default)]
pub(crate) struct Constants {
    /// The `const` statics that have their values from the start.
    timeless: FxHashSet<GlobalId>,
    /// The computed statics that are instances of templates.
    instances: FxHashSet<GlobalId>,
    /// What is known of the `const` variables that have initialisers.
    variables: LayeredMap<VariableId, Known>,
    /// Set only within [`Checker::short_circuited`].
    skips_decided_operands: bool,
}

#[derive(Clone)]
enum Known {
    Initializer(ExprId),
    Value(Value),
    Nothing,
}

impl Freeze for Constants {
    fn freeze(&mut self) -> usize {
        let spilled = |known: &Known| if let Known::Value(value) = known { size_of_val(value.as_slice()) } else { 0 };
        self.variables.added().map(spilled).sum::<usize>() + self.variables.freeze()
    }
}

impl Constants {
    pub fn define(&mut self, variable: VariableId, initializer: ExprId) {
        self.variables.insert(variable, Known::Initializer(initializer));
    }
}

impl Checker<'_> {
    pub fn constant(&mut self, number: Number, span: Span) -> ExprId {
        self.add(ExprKind::Constant(number.bits), TypeId::scalar(number.scalar), span)
    }

    /// `value` as a constant of a numeric type.
    pub fn integer(&mut self, value: i64, ty: TypeId, span: Span) -> ExprId {
        let literal = self.constant(Number::literal(value), span);
        self.cast(literal, ty)
    }

    /// The number that `expr` is, if it has been folded already.
    pub fn as_number(&self, expr: ExprId) -> Option<Number> {
        let ExprKind::Constant(bits) = self.kind(expr) else { return None };
        Some(Number { scalar: self.numeric(self.ty(expr))?.scalar, bits })
    }

    /// The value of a constant with one component.
    pub fn constant_number(&mut self, expr: ExprId) -> Option<Number> {
        self.numeric(self.ty(expr)).filter(|numeric| numeric.shape.count() == 1)?;
        self.evaluate(expr)?.first().copied()
    }

    pub fn constant_integer(&mut self, expr: ExprId) -> Option<i64> {
        self.constant_number(expr).filter(|number| !number.scalar.is_float()).map(Number::to_i64)
    }

    /// Checks an expression that must be an integer constant because it is `what`.
    pub fn integer_value(&mut self, expr: ast::ExprId, what: &str) -> Checked<i64> {
        let checked = self.check_expr(expr)?;
        self.required_integer(checked, what)
    }

    pub fn required_integer(&mut self, expr: ExprId, what: &str) -> Checked<i64> {
        match self.constant_integer(expr) {
            Some(value) => Ok(value),
            None => self.fail(Code::NotConstant, self.span(expr), format!("{what} must be an integer constant")),
        }
    }

    /// An equal expression that names no variable, if `expr` is constant.
    pub fn folded(&mut self, expr: ExprId) -> Option<ExprId> {
        if self.is_folded(expr) {
            return Some(expr);
        }
        let value = self.evaluate(expr)?;
        let (ty, span) = (self.ty(expr), self.span(expr));
        if self.program.types.is_scalar(ty) {
            return Some(self.add(ExprKind::Constant(value[0].bits), ty, span));
        }
        let leaves: Vec<ExprId> = value.into_iter().map(|number| self.constant(number, span)).collect();
        let leaves = self.list(&leaves);
        Some(self.add(ExprKind::Construct(leaves), ty, span))
    }

    /// Where DXC looks for a constant, it finds one in `false && f()` even before HLSL 2021, and so makes no call.
    pub fn short_circuited(&mut self, expr: ExprId) -> ExprId {
        if self.since(HlslVersion::V2021) || !self.has_effects(expr) {
            return expr;
        }
        self.declared.constants.skips_decided_operands = true;
        let folded = self.folded(expr);
        self.declared.constants.skips_decided_operands = false;
        folded.unwrap_or(expr)
    }

    fn is_folded(&self, expr: ExprId) -> bool {
        let ExprKind::Construct(operands) = self.kind(expr) else { return self.as_number(expr).is_some() };
        let scalar = self.numeric(self.program.types.innermost(self.ty(expr))).map(|numeric| numeric.scalar);
        let is_leaf = |&operand: &ExprId| self.as_number(operand).is_some_and(|number| Some(number.scalar) == scalar);
        scalar.is_some() && self.program.code.operands[operands].iter().all(is_leaf)
    }
}
