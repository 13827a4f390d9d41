//! Functions of whole vectors and matrices.

use hlslc_hl::{BinaryOp, Scalar, Shape};
use hlslc_llvm::{FloatPredicate, Value};
use hlslc_spec::Math;
use hlslc_spec::intrinsic::Intrinsic;
use smallvec::smallvec;

use super::{Call, by_class};
use crate::{Leaves, Target, Walk};

/// The numbers in one column of a matrix that has `columns`.
fn column(matrix: &[Value], columns: usize, index: usize) -> Leaves {
    matrix.iter().copied().skip(index).step_by(columns).collect()
}

fn column_count(shape: Shape) -> usize {
    if let Shape::Matrix { columns, .. } = shape { columns.into() } else { 1 }
}

impl<'a, T: Target<'a>> Walk<'a, T> {
    pub(super) fn geometry(&mut self, call: &Call) -> Leaves {
        let first = self.argument_type(call, 0);
        let (scalar, columns) = (first.scalar, column_count(first.shape));
        match (call.intrinsic, &call.inputs[..]) {
            (Intrinsic::All, [x]) => smallvec![self.reduce_truth(BinaryOp::And, x)],
            (Intrinsic::Any, [x]) => smallvec![self.reduce_truth(BinaryOp::Or, x)],
            (Intrinsic::Cross, [a, b]) => [(1, 2), (2, 0), (0, 1)]
                .into_iter()
                .map(|(next, last)| self.determinant(&[a[next], a[last], b[next], b[last]], 2))
                .collect(),
            (Intrinsic::Determinant, [matrix]) => smallvec![self.determinant(matrix, columns)],
            (Intrinsic::Distance, [a, b]) => {
                let difference: Leaves = a.iter().zip(b).map(|(&a, &b)| self.builder.fsub(a, b)).collect();
                smallvec![self.length(&difference)]
            }
            (Intrinsic::Dot, [a, b]) => smallvec![self.dot(a, b, scalar)],
            (Intrinsic::Dst, [a, b]) => {
                let one = self.convert_scalar(Value::I32_ONE, Scalar::Int32, scalar);
                smallvec![one, self.binary(BinaryOp::Multiply, scalar, a[1], b[1]), a[2], b[3]]
            }
            (Intrinsic::FaceForward, [normal, incident, surface]) => {
                self.face_forward(normal, incident, surface, scalar)
            }
            (Intrinsic::Length, [x]) => smallvec![self.length(x)],
            (Intrinsic::Lit, [diffuse, specular, shininess]) => self.lit(diffuse[0], specular[0], shininess[0]),
            (Intrinsic::Mul, [a, b]) => self.product(a, first.shape, b, self.argument_type(call, 1).shape, scalar),
            (Intrinsic::Normalize, [x]) => {
                let square = self.dot(x, x, scalar);
                let factor = self.builder.math(Math::Rsqrt, &[square]);
                self.times(x, factor, scalar)
            }
            (Intrinsic::Reflect, [incident, normal]) => {
                let cosine = self.dot(incident, normal, scalar);
                let twice = self.scale(cosine, 2.0);
                self.minus_along(incident, normal, twice, scalar)
            }
            (Intrinsic::Refract, [incident, normal, ratio]) => self.refract(incident, normal, ratio[0], scalar),
            (Intrinsic::Transpose, [matrix]) => (0..columns).flat_map(|index| column(matrix, columns, index)).collect(),
            _ => unreachable!("{} is not geometry", call.intrinsic.name()),
        }
    }

    /// Joins the truth of each of `values` with `And` or `Or`.
    pub(super) fn reduce_truth(&mut self, op: BinaryOp, values: &[Value]) -> Value {
        let first = self.builder.is_nonzero(values[0]);
        values[1..].iter().fold(first, |earlier, &value| {
            let truth = self.builder.is_nonzero(value);
            self.binary(op, Scalar::Bool, earlier, truth)
        })
    }

    fn times(&mut self, values: &[Value], factor: Value, scalar: Scalar) -> Leaves {
        values.iter().map(|&value| self.binary(BinaryOp::Multiply, scalar, value, factor)).collect()
    }

    /// `start - direction * distance`.
    fn minus_along(&mut self, start: &[Value], direction: &[Value], distance: Value, scalar: Scalar) -> Leaves {
        let step = self.times(direction, distance, scalar);
        start.iter().zip(step).map(|(&start, step)| self.builder.fsub(start, step)).collect()
    }

    fn dot(&mut self, a: &[Value], b: &[Value], scalar: Scalar) -> Value {
        let op = match a.len() {
            _ if !scalar.is_float() || scalar == Scalar::Float64 => None,
            2 => Some(Math::Dot2),
            3 => Some(Math::Dot3),
            4 => Some(Math::Dot4),
            _ => None,
        };
        match op {
            Some(op) => self.builder.math(op, &a.iter().chain(b).copied().collect::<Leaves>()),
            None => self.sum_of_products(a, b, scalar),
        }
    }

    fn sum_of_products(&mut self, a: &[Value], b: &[Value], scalar: Scalar) -> Value {
        let mad = by_class(scalar.class(), [Math::FMad, Math::IMad, Math::UMad]);
        let first = self.binary(BinaryOp::Multiply, scalar, a[0], b[0]);
        a.iter().zip(b).skip(1).fold(first, |sum, (&a, &b)| self.builder.math(mad, &[a, b, sum]))
    }

    /// `mul`, in which a vector is a row on the left and a column on the right.
    fn product(&mut self, a: &[Value], a_shape: Shape, b: &[Value], b_shape: Shape, scalar: Scalar) -> Leaves {
        match (a_shape, b_shape) {
            (Shape::Scalar, _) => self.times(b, a[0], scalar),
            (_, Shape::Scalar) => self.times(a, b[0], scalar),
            (Shape::Vector(_), Shape::Vector(_)) => smallvec![self.dot(a, b, scalar)],
            _ => {
                let columns = column_count(b_shape);
                let cells = a.chunks(b.len() / columns).flat_map(|row| (0..columns).map(move |index| (row, index)));
                cells.map(|(row, index)| self.sum_of_products(row, &column(b, columns, index), scalar)).collect()
            }
        }
    }

    fn length(&mut self, x: &[Value]) -> Value {
        if let [only] = x {
            return self.builder.math(Math::Abs, &[*only]);
        }
        let first = self.builder.fmul(x[0], x[0]);
        let sum = x[1..].iter().fold(first, |sum, &x| {
            let square = self.builder.fmul(x, x);
            self.builder.fadd(sum, square)
        });
        self.builder.math(Math::Sqrt, &[sum])
    }

    /// Expands along the first row. Value numbering shares the minors that recur.
    fn determinant(&mut self, matrix: &[Value], size: usize) -> Value {
        let (top, rest) = matrix.split_at(size);
        if rest.is_empty() {
            return top[0];
        }
        let mut sum = None;
        for (index, &factor) in top.iter().enumerate() {
            let kept = rest.iter().enumerate().filter(|&(position, _)| position % size != index);
            let minor = self.determinant(&kept.map(|(_, &value)| value).collect::<Leaves>(), size - 1);
            let term = self.builder.fmul(factor, minor);
            sum = Some(match sum {
                None => term,
                Some(sum) if index % 2 == 0 => self.builder.fadd(sum, term),
                Some(sum) => self.builder.fsub(sum, term),
            });
        }
        sum.expect("a matrix has a column")
    }

    fn face_forward(&mut self, normal: &[Value], incident: &[Value], surface: &[Value], scalar: Scalar) -> Leaves {
        let cosine = self.dot(incident, surface, scalar);
        let is_facing = self.compare_with(FloatPredicate::Olt, cosine, 0.0);
        let turned = normal.iter().map(|&component| {
            let flipped = self.builder.negate(component);
            self.builder.select(is_facing, component, flipped)
        });
        turned.collect()
    }

    fn lit(&mut self, diffuse: Value, specular: Value, shininess: Value) -> Leaves {
        let (zero, one) = (self.like(diffuse, 0.0), self.like(diffuse, 1.0));
        let is_unlit = self.builder.fcmp(FloatPredicate::Olt, diffuse, zero);
        let diffuse = self.builder.select(is_unlit, zero, diffuse);
        let is_dull = self.builder.fcmp(FloatPredicate::Olt, specular, zero);
        let (has_no_highlight, highlight) = (self.builder.or(is_unlit, is_dull), self.power(specular, shininess));
        smallvec![one, diffuse, self.builder.select(has_no_highlight, zero, highlight), one]
    }

    fn refract(&mut self, incident: &[Value], normal: &[Value], ratio: Value, scalar: Scalar) -> Leaves {
        let (zero, one) = (self.like(ratio, 0.0), self.like(ratio, 1.0));
        let cosine = self.dot(incident, normal, scalar);
        let [cosine_squared, ratio_squared] = [cosine, ratio].map(|x| self.builder.fmul(x, x));
        let sine_squared = self.builder.fsub(one, cosine_squared);
        let bent_sine_squared = self.builder.fmul(ratio_squared, sine_squared);
        let bent_cosine_squared = self.builder.fsub(one, bent_sine_squared);
        let passes = self.builder.fcmp(FloatPredicate::Oge, bent_cosine_squared, zero);
        let bent_cosine = self.builder.math(Math::Sqrt, &[bent_cosine_squared]);
        let scaled_cosine = self.builder.fmul(cosine, ratio);
        let distance = self.builder.fadd(scaled_cosine, bent_cosine);
        let scaled = self.times(incident, ratio, scalar);
        let bent = self.minus_along(&scaled, normal, distance, scalar);
        bent.into_iter().map(|component| self.builder.select(passes, component, zero)).collect()
    }
}
