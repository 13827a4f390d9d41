//! Evaluating an expression: for its value, into memory, or only for its effects.

use hlslc_hl::{BinaryOp, Expr, ExprId, ExprKind, TypeId};
use hlslc_llvm::Value;

use super::Emitter;
use super::place::{Address, Place};

impl Emitter<'_, '_> {
    /// The value of an expression that is neither void nor an aggregate.
    pub(super) fn value(&mut self, expr: ExprId) -> Value {
        let Expr { kind, ty, span } = self.program.code[expr];
        let outer_span = std::mem::replace(&mut self.span, span);
        let value = match kind {
            ExprKind::Constant(bits) => self.exporter.scalar_constant(self.numeric(ty).scalar, bits),
            ExprKind::Convert(operand) => {
                let operand = self.place(operand);
                self.converted_value(operand, ty)
            }
            ExprKind::Construct(operands) => {
                let leaves = self.joined_leaves(&self.program.code.operands[operands]);
                self.value_from_leaves(ty, &mut leaves.into_iter())
            }
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.unary(op, operand, self.numeric(ty))
            }
            ExprKind::Binary(op, left, right) => {
                let operands = self.numeric(self.type_of(left));
                let (left, right) = (self.value(left), self.value(right));
                self.binary(op, left, right, operands)
            }
            ExprKind::Select { condition, accept, reject } if self.program.types.numeric(ty).is_some() => {
                let [condition, accept, reject] = [condition, accept, reject].map(|operand| self.value(operand));
                self.select(condition, accept, reject, self.numeric(ty))
            }
            ExprKind::Select { .. } | ExprKind::Conditional { .. } => {
                let chosen = self.temporary(ty);
                self.compute_aggregate(chosen, expr);
                self.load(Place::Memory(chosen))
            }
            ExprKind::Assign { target, value } => {
                let (target, value) = self.sides(target, value);
                self.store_and_yield(target, value)
            }
            ExprKind::Update { op, target, value, yields_old } => self.update(op, target, value, yields_old),
            ExprKind::Call { function, arguments } => self.call(function, arguments, None),
            ExprKind::Intrinsic { intrinsic, arguments } => self.intrinsic(intrinsic, arguments, ty),
            ExprKind::String(_) => self.exporter.unsupported(span, "a string as a value"),
            ExprKind::Out(place) | ExprKind::InOut(place) | ExprKind::Reference(place) => self.value(place),
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Member { .. }
            | ExprKind::BitField { .. }
            | ExprKind::Index { .. }
            | ExprKind::Swizzle { .. }
            | ExprKind::ViewContents(_)
            | ExprKind::ResourceElement { .. }
            | ExprKind::Sequence(..) => {
                let place = self.place(expr);
                self.load(place)
            }
        };
        self.span = outer_span;
        value
    }

    /// Evaluates an expression of any type for its effects.
    pub(super) fn evaluate(&mut self, expr: ExprId) {
        let Expr { kind, ty, .. } = self.program.code[expr];
        match kind {
            ExprKind::Assign { target, value } if self.exporter.is_aggregate(ty) => {
                self.assign_aggregate(target, value);
            }
            ExprKind::Conditional { condition, accept, reject } => {
                let condition = self.value(condition);
                self.branch(condition, [accept, reject], Self::evaluate);
            }
            ExprKind::Assign { .. } | ExprKind::Update { .. } | ExprKind::Call { .. } | ExprKind::Intrinsic { .. }
                if ty != TypeId::STRING =>
            {
                self.place(expr);
            }
            _ => self.program.code.for_each_operand(expr, |operand| self.evaluate(operand)),
        }
    }

    /// Evaluates `expr` into memory that it does not read.
    pub(super) fn initialize(&mut self, target: Address, expr: ExprId) {
        if self.exporter.is_aggregate(target.ty) && is_computed(self.program.code[expr].kind) {
            self.compute_aggregate(target, expr);
        } else {
            let source = self.place(expr);
            self.assign(Place::Memory(target), source);
        }
    }

    /// Evaluates into `target` an expression whose result is made in memory, but is not a place.
    pub(super) fn compute_aggregate(&mut self, target: Address, expr: ExprId) {
        match self.program.code[expr].kind {
            ExprKind::Convert(operand) => {
                let operand = self.place(operand);
                self.assign(Place::Memory(target), operand);
            }
            ExprKind::Construct(operands) => {
                let leaves = self.joined_leaves(&self.program.code.operands[operands]);
                self.store_leaves(target, &mut leaves.into_iter());
            }
            ExprKind::Select { condition, accept, reject } => {
                let condition = self.value(condition);
                let arms = [accept, reject].map(|arm| Place::Memory(self.snapshot(arm)));
                self.branch(condition, arms, |this, arm| this.assign(Place::Memory(target), arm));
            }
            ExprKind::Conditional { condition, accept, reject } => {
                let condition = self.value(condition);
                self.branch(condition, [accept, reject], |this, arm| this.initialize(target, arm));
            }
            ExprKind::Assign { target: assigned, value } => {
                let value = self.assign_aggregate(assigned, value);
                self.assign(Place::Memory(target), value);
            }
            ExprKind::Call { function, arguments } => {
                self.call(function, arguments, Some(target));
            }
            ExprKind::Intrinsic { intrinsic, arguments } => self.aggregate_intrinsic(intrinsic, arguments, target),
            _ => unreachable!("no other expression computes an aggregate"),
        }
    }

    /// A copy of `expr` as it is now.
    fn snapshot(&mut self, expr: ExprId) -> Address {
        let copy = self.temporary(self.type_of(expr));
        self.initialize(copy, expr);
        copy
    }

    /// Returns where the assigned value can be read.
    fn assign_aggregate(&mut self, target: ExprId, value: ExprId) -> Place {
        let (target, value) = (self.place(target), self.place(value));
        self.assign(target, value);
        value
    }

    /// Evaluates both sides of an assignment or an update.
    fn sides(&mut self, target: ExprId, value: ExprId) -> (Place, Value) {
        let early_target = self.program.has_target_first(target).then(|| self.place(target));
        let value = self.value(value);
        (early_target.unwrap_or_else(|| self.place(target)), value)
    }

    fn update(&mut self, op: BinaryOp, target: ExprId, value: ExprId, yields_old: bool) -> Value {
        let (target_ty, operand_ty) = (self.type_of(target), self.type_of(value));
        let (target, right) = self.sides(target, value);
        let old = self.load(target);
        let left = self.convert_numeric(old, target_ty, operand_ty);
        let computed = self.binary(op, left, right, self.numeric(operand_ty));
        let new = self.convert_numeric(computed, operand_ty, target_ty);
        let new = self.store_and_yield(target, new);
        if yields_old { old } else { new }
    }

    /// Stores `value` and returns as much of it as the target holds.
    fn store_and_yield(&mut self, target: Place, value: Value) -> Value {
        self.store(target, value);
        if let Place::Bits { .. } = target { self.load(target) } else { value }
    }
}

/// Whether an expression that yields an aggregate makes a new one.
pub(super) fn is_computed(kind: ExprKind) -> bool {
    use ExprKind::*;
    matches!(
        kind,
        Convert(_) | Construct(_) | Select { .. } | Conditional { .. } | Assign { .. } | Call { .. } | Intrinsic { .. }
    )
}
