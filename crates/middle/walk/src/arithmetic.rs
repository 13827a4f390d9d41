//! Operators and conversions, leaf by leaf.

use hlslc_hl::{BinaryOp, Coherence, ExprId, Scalar, TypeId, UnaryOp};
use hlslc_llvm::{self as llvm, Op, Value};
use smallvec::SmallVec;

use crate::hazards::Hazard;
use crate::instructions::{conversion, operator, shift_mask};
use crate::{Leaves, Target, Walk, scalar_type};

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        match op {
            UnaryOp::Negate => self.builder.negate(operand),
            UnaryOp::Not => self.builder.not(operand),
        }
    }

    /// Applies an operator to two registers of type `scalar`.
    pub fn binary(&mut self, op: BinaryOp, scalar: Scalar, left: Value, right: Value) -> Value {
        let operand =
            shift_mask(op, scalar).map_or(right, |mask| self.apply_constant(llvm::BinaryOp::And, right, mask));
        let result = match operator(op, scalar) {
            Op::Binary(op) => self.builder.binary(op, left, operand),
            Op::ICmp(predicate) => self.builder.icmp(predicate, left, operand),
            Op::FCmp(predicate) => self.builder.fcmp(predicate, left, operand),
            _ => unreachable!("an operator computes or compares"),
        };
        let divides_by_zero =
            matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && self.builder.as_int(right) == Some(0);
        if divides_by_zero { self.hazardous_value(Hazard::DivisionByZero, result) } else { result }
    }

    pub fn binary_by_component(&mut self, op: BinaryOp, ty: TypeId, mut left: Leaves, right: &[Value]) -> Leaves {
        let scalar = self.numeric(ty).scalar;
        if self.is_native(ty) {
            return self.natively([&left, right], |walk, [left, right]| walk.binary(op, scalar, left, right));
        }
        // Where DXC keeps short vectors whole too, it lets undefined components pass.
        let marks_undefined = self.builder.marks_undefined;
        self.builder.marks_undefined &= left.len() == 1 || !self.has_native_vectors();
        for (left, &right) in left.iter_mut().zip(right) {
            *left = self.binary(op, scalar, *left, right);
        }
        self.builder.marks_undefined = marks_undefined;
        left
    }

    /// Makes `(vector * a) * b` with one multiplication for each component, if `leaves` are such products and `factors`
    /// are all `b`. Tells whether it did.
    pub fn rescale(&mut self, leaves: &mut [Value], factors: &[Value]) -> bool {
        self.options.optimization_level > 0
            && factors.iter().all(|&factor| factor == factors[0])
            && self.builder.rescale(leaves, factors[0])
    }

    pub fn convert_scalar(&mut self, value: Value, from: Scalar, to: Scalar) -> Value {
        match to {
            _ if from == to => value,
            Scalar::Bool => self.builder.is_nonzero(value),
            _ => conversion(from, to).map_or(value, |op| self.builder.cast(op, value, scalar_type(to))),
        }
    }

    /// What [`ExprKind::Convert`](hlslc_hl::ExprKind::Convert) does.
    pub fn convert(&mut self, leaves: &[Value], from: TypeId, to: TypeId) -> Leaves {
        if from == to {
            return Leaves::from_slice(leaves);
        }
        if self.has_native_vectors() {
            return self.convert_with_vectors(leaves, from, to);
        }
        self.convert_leaves(leaves, from, to)
    }

    /// As [`Self::convert`], with one leaf for each element of a long vector.
    pub fn convert_leaves(&mut self, leaves: &[Value], from: TypeId, to: TypeId) -> Leaves {
        let reshape = self.types.reshape(from, to);
        if let (Some(from), Some(to)) = (self.types.numeric(from), self.types.numeric(to)) {
            let sources = (0..to.shape.count() as usize).map(|index| leaves[reshape.source(index)]);
            return sources.map(|leaf| self.convert_scalar(leaf, from.scalar, to.scalar)).collect();
        }
        self.spend(self.types.leaf_count(to));
        let (from, to) = (self.leaf_types(from), self.leaf_types(to));
        let sources = (0..).map(|index| reshape.source(index));
        to.iter().zip(sources).map(|(&to, source)| self.convert_leaf(leaves[source], from[source], to)).collect()
    }

    pub fn construct(&mut self, operands: &[ExprId], ty: TypeId) -> Leaves {
        let span = self.span();
        let targets = self.leaf_types(ty);
        let mut leaves = Leaves::with_capacity(targets.len());
        for &operand in operands {
            let (mut values, sources) = (self.value(operand), self.leaf_types(self.code[operand].ty));
            self.set_span(span);
            self.spread(&mut values);
            for (&value, &source) in values.iter().zip(&sources) {
                let target = targets[leaves.len()];
                leaves.push(self.convert_leaf(value, source, target));
            }
        }
        self.rejoin(ty, &mut leaves);
        leaves
    }

    pub fn leaf_types(&self, ty: TypeId) -> SmallVec<[TypeId; 16]> {
        let mut types = SmallVec::new();
        self.types.for_each_leaf(ty, &mut |leaf| types.push(leaf));
        types
    }

    fn convert_leaf(&mut self, value: Value, from: TypeId, to: TypeId) -> Value {
        match (self.types.numeric(from), self.types.numeric(to)) {
            _ if from == to => value,
            (Some(from), Some(to)) => self.convert_scalar(value, from.scalar, to.scalar),
            (None, None) => self.retype_handle(value, to, Coherence::None),
            // `(S)0` leaves the objects of `S` unset.
            _ => self.builder.undef(self.leaf_type(to)),
        }
    }
}
