//! Writing to places: assignments, increments and `out` arguments.

use hlslc_hl::{BinaryOp, Direction, ExprId, ExprKind, Numeric, Scalar, Shape, Storage, Type, TypeId};
use hlslc_source::{Code, Span};
use hlslc_spec::HlslVersion;
use hlslc_syntax::ast;

use super::Arguments;
use crate::convert::promoted;
use crate::{Checked, Checker};

impl Checker<'_> {
    pub(super) fn check_assignment(
        &mut self,
        op: Option<ast::BinaryOp>,
        target: ast::ExprId,
        value: ast::ExprId,
        at: u32,
        span: Span,
    ) -> Checked<ExprId> {
        let (mut target, mut value) = self.check_pair(target, value)?;
        let (at, mut steps) = (Span::at(at), Arguments::new());
        // The value comes before a condition that chooses its place, and before the copy that a cast needs.
        if self.chosen_places(target).is_some() || (self.cast_variable(target).is_some() && self.has_effects(value)) {
            if self.program.has_target_first(target) {
                target = self.fixed_place(target, &mut steps);
            }
            let settled = self.settle_exactly(value, self.ty(target));
            let assignment;
            (assignment, value) = self.save(settled);
            steps.push(assignment);
        }
        steps.push(self.write_through(target, span, &|checker, target| match op {
            None => checker.assign(target, value, at, span),
            Some(op) => checker.update(op, target, value, at, span),
        })?);
        Ok(self.sequence(&steps, span))
    }

    /// Assigns `value` to `place`, which may be a choice.
    pub(super) fn store_to(&mut self, place: ExprId, value: ExprId) -> Checked<ExprId> {
        let span = self.span(place);
        self.write_through(place, span, &|checker, target| checker.assign(target, value, span, span))
    }

    fn write_through(
        &mut self,
        target: ExprId,
        span: Span,
        write: &dyn Fn(&mut Self, ExprId) -> Checked<ExprId>,
    ) -> Checked<ExprId> {
        let mut steps = Arguments::new();
        let place = self.separate_place(target, &mut steps);
        if let Some((cast, whole)) = self.cast_variable(place) {
            self.require_writable_at(whole, span)?;
            let whole = self.fixed_place(whole, &mut steps);
            let cast = self.add(ExprKind::Convert(whole), self.ty(cast), span);
            let (copying, copy) = self.save(cast);
            let part = self.with_root(place, copy);
            let written = write(self, part)?;
            let (writing, result) = self.save(written);
            steps.extend([copying, writing, self.assign_leading(whole, copy, span), result]);
            return Ok(self.sequence(&steps, span));
        }
        steps.push(match self.chosen_places(place) {
            Some((condition, [accept, reject])) => {
                let (accept, reject) =
                    (self.write_through(accept, span, write)?, self.write_through(reject, span, write)?);
                self.add(ExprKind::Conditional { condition, accept, reject }, self.ty(place), span)
            }
            None => write(self, place)?,
        });
        Ok(self.sequence(&steps, span))
    }

    /// The cast that `target` selects from, and the place under it: `((float[4])vector)[i]`. The write goes to a copy,
    /// which is then stored back, so no other thread may be able to see the place.
    fn cast_variable(&self, target: ExprId) -> Option<(ExprId, ExprId)> {
        let cast = Some(self.program.code.root(target)).filter(|&root| root != target)?;
        let whole = self.partly_cast_place(cast)?;
        (self.is_private_place(whole) && !self.has_effects(target)).then_some((cast, whole))
    }

    /// Whether no other thread can see `place`.
    pub(super) fn is_private_place(&self, place: ExprId) -> bool {
        match self.kind(self.program.code.root(place)) {
            ExprKind::Local(local) => Some(local) != self.frame.this() && !self.program.is_groupshared(local),
            ExprKind::Global(global) => self.program.globals[global].storage == Storage::Static,
            _ => false,
        }
    }

    /// The condition and the arms of a `?:` on scalars, which can be assigned to from HLSL 202x.
    pub(super) fn chosen_places(&self, target: ExprId) -> Option<(ExprId, [ExprId; 2])> {
        let ExprKind::Conditional { condition, accept, reject } = self.kind(target) else { return None };
        let is_scalar = self.numeric(self.ty(target))?.shape == Shape::Scalar;
        (is_scalar && self.since(HlslVersion::V202x)).then_some((condition, [accept, reject]))
    }

    fn assign(&mut self, target: ExprId, value: ExprId, at: Span, span: Span) -> Checked<ExprId> {
        let ty = self.ty(target);
        if self.program.types.is_open_array(ty) {
            return self.fail(Code::ArraySize, at, "an array without a length cannot be assigned as a whole");
        }
        if let Some(whole) = self.partly_cast_place(target) {
            self.require_writable_at(whole, at)?;
            let value = self.convert_at(value, ty, at)?;
            let mut steps = Arguments::new();
            let whole = self.fixed_place(whole, &mut steps);
            steps.push(self.assign_leading(whole, value, span));
            return Ok(self.sequence(&steps, span));
        }
        self.require_writable_at(target, at)?;
        let value = self.convert_at(value, ty, at)?;
        Ok(self.add(ExprKind::Assign { target, value }, ty, span))
    }

    fn update(&mut self, op: ast::BinaryOp, target: ExprId, value: ExprId, at: Span, span: Span) -> Checked<ExprId> {
        self.require_writable_at(target, at)?;
        let common = self.operation_type(op, target, value, at)?.scalar;
        let shared_enum = self.numeric(self.ty(target)).filter(|_| self.shared_enum(target, value).is_some());
        let (op, scalar) = (op.operation(), shared_enum.map_or(common, |underlying| promoted(underlying.scalar)));
        let shape = match op {
            _ if shared_enum.is_some() => Shape::Scalar,
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => self.operand_type(target, "=", at)?.shape,
            _ => self.arithmetic_target(target, at)?.shape,
        };
        let working = self.numeric_type(scalar, shape);
        let value = self.with_scalar(value, scalar);
        let value = self.convert_operand(value, working, at)?;
        Ok(self.add(ExprKind::Update { op, target, value, yields_old: false }, self.ty(target), span))
    }

    pub(super) fn check_increment(&mut self, written: ast::UnaryOp, target: ExprId, span: Span) -> Checked<ExprId> {
        use ast::UnaryOp::{PostDecrement, PostIncrement, PreIncrement};
        self.operand_type(target, written.spelling(), span)?;
        self.arithmetic_target(target, span)?;
        let op = if matches!(written, PreIncrement | PostIncrement) { BinaryOp::Add } else { BinaryOp::Subtract };
        let yields_old = matches!(written, PostIncrement | PostDecrement);
        let ty = self.ty(target);
        self.write_through(target, span, &|checker, target| {
            checker.require_writable_at(target, span)?;
            let value = checker.integer(1, ty, span);
            Ok(checker.add(ExprKind::Update { op, target, value, yields_old }, ty, span))
        })
    }

    fn arithmetic_target(&mut self, target: ExprId, at: Span) -> Checked<Numeric> {
        let ty = self.ty(target);
        match self.program.types.get(ty) {
            Type::Numeric(numeric) if numeric.scalar != Scalar::Bool => Ok(numeric),
            _ => self.fail(
                Code::OperandType,
                at,
                format!("arithmetic cannot update a '{}' in place", self.type_name(ty)),
            ),
        }
    }

    /// The argument that passes `value` to a parameter.
    pub fn pass_argument(&mut self, value: ExprId, ty: TypeId, direction: Direction) -> Checked<ExprId> {
        if direction == Direction::In {
            return self.convert(value, ty);
        }
        let span = self.span(value);
        if direction == Direction::InOut && self.is_bound_object(value) {
            // `inout` on a resource is a common way to say that its contents are written.
            let converted = self.convert(value, ty)?;
            let ty = self.ty(converted);
            let copy = self.add(ExprKind::Convert(converted), ty, span);
            return Ok(self.add(ExprKind::Reference(copy), ty, span));
        }
        let whole = self.partly_cast_place(value).filter(|_| self.ty(value) == ty).unwrap_or(value);
        self.require_writable(whole)?;
        self.pass_output(value, whole, ty, direction)
    }

    /// The argument that passes `value` and stores to `whole`, which is `value` or the place that it is a cast of.
    pub(super) fn pass_output(
        &mut self,
        value: ExprId,
        whole: ExprId,
        ty: TypeId,
        direction: Direction,
    ) -> Checked<ExprId> {
        let span = self.span(value);
        // Converting the place gives the warnings, and narrows it to a base.
        let converted = self.convert(value, ty)?;
        let place = if let ExprKind::Member { .. } = self.kind(converted) { converted } else { whole };
        // An array keeps its length where the parameter has none.
        let ty = self.ty(converted);
        self.require_reversible(place, ty, span)?;
        let kind = if direction == Direction::Out { ExprKind::Out(place) } else { ExprKind::InOut(place) };
        Ok(self.add(kind, ty, span))
    }

    fn require_reversible(&mut self, place: ExprId, parameter: TypeId, span: Span) -> Checked<()> {
        let ty = self.ty(place);
        let types = &self.program.types;
        let is_reversible = types.leaf_count(parameter) >= types.leaf_count(ty) && !types.is_open_array(ty);
        if ty == parameter || is_reversible && !self.has_bit_fields(ty) && !self.has_bit_fields(parameter) {
            return Ok(());
        }
        let message = format!("cannot convert from '{}' back to '{}'", self.type_name(parameter), self.type_name(ty));
        self.fail(Code::NoConversion, span, message)
    }

    /// Whether `value` is a resource that the application binds, or a read-only uniform that holds some.
    fn is_bound_object(&self, value: ExprId) -> bool {
        let (types, root, ty) = (&self.program.types, self.kind(self.program.code.root(value)), self.ty(value));
        types.has_object(ty)
            && (types.object(types.innermost(ty)).is_some() || !self.is_writable_uniform(ty))
            && matches!(root, ExprKind::Global(global) if matches!(self.program.globals[global].storage, Storage::Uniform(_)))
    }
}
