//! Expressions without side effects. Each is a primary expression of exactly the type asked for.

use super::Generator;
use super::types::{Base, Numeric, Shape, Type};
use crate::template::replaceable;

// In a form, each capital is an operand: `A` of the result's type, `S` its scalar, `C` a
// condition of its shape, `B` one bool, and `N` a number of its shape, all of one base.
const ANY_FORMS: &[&str] = &["(B ? A : A)"];
const BOOL_FORMS: &[&str] = &["(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N == N)", "(N != N)", "(!A)"];
const SCALAR_BOOL_FORMS: &[&str] = &["(A && A)", "(A || A)"];
const VECTOR_FORMS: &[&str] = &["select(C, A, A)"];
const UNSIGNED_FORMS: &[&str] = &[
    "(A + A)",
    "(A - A)",
    "(A * A)",
    "(A ^ A)",
    "(A & A)",
    "(A | A)",
    "(A << (A & 31))",
    "(A >> (A & 31))",
    "(~A)",
    "(-A)",
    "(A / (A | 1))",
    "(A % (A | 1))",
    "(A + S)",
    "(S * A)",
    "(A >> 3)",
    "(A * 8)",
    "(A / 4)",
    "(A % 8)",
    "(A & 255)",
    "min(A, A)",
    "max(A, A)",
    "mad(A, A, A)",
];
/// DXC does not wrap the count when it shifts a matrix.
const WRAPPING_SHIFTS: &[&str] = &["(A << A)", "(A >> A)"];
const INT_FORMS: &[&str] = &[
    "((A + A) % 1000)",
    "((A - A) % 1000)",
    "((A * A) % 1000)",
    "((S - A) % 512)",
    "(A ^ A)",
    "(A & A)",
    "(A | A)",
    "(A >> (A & 3))",
    "(~A)",
    "(-A)",
    "(A / (A | 1))",
    "(A % (A | 1))",
    "(A / 4)",
    "min(A, A)",
    "max(A, A)",
    "abs(A)",
    "sign(A)",
];
const FLOAT_FORMS: &[&str] = &[
    "clamp(A + A, -300.0f, 300.0f)",
    "clamp(A - A, -300.0f, 300.0f)",
    "clamp(A * A, -90.0f, 90.0f)",
    "(-A)",
    "abs(A)",
    "clamp(S - A, -300.0f, 300.0f)",
    "floor(A / 4.0f)",
    "ceil(A * 0.5f)",
    "trunc(A * 0.25f)",
    "min(A, A)",
    "max(A, A)",
    "step(A, A)",
    "saturate(A)",
    "clamp(mad(A, A, A), -90.0f, 90.0f)",
];

impl Generator {
    fn literal(&mut self, base: Base) -> String {
        let unsigned = match self.random.usize(..8) {
            0 => self.random.u32(..),
            1 => self.pick(&[u32::MAX, 1 << 31, 255, 32]),
            _ => self.random.u32(..8),
        };
        let small = self.random.i32(-9..10);
        match base {
            Base::Bool => self.random.bool().to_string(),
            Base::Int => format!("int({small})"),
            Base::Uint16 => format!("uint16_t({})", unsigned as u16),
            Base::Uint => format!("{unsigned}u"),
            Base::Uint64 => format!("{}ull", u64::from(unsigned) << self.pick(&[0, 0, 20])),
            Base::Float => format!("({small}.0f)"),
        }
    }

    /// An initialiser list of literals.
    pub(super) fn constant(&mut self, ty: &Type) -> String {
        let bases = ty.parts("").into_iter().flat_map(|(_, part)| std::iter::repeat_n(part.base, part.shape.count()));
        format!("{{ {} }}", bases.map(|base| self.literal(base)).collect::<Vec<_>>().join(", "))
    }

    pub(super) fn expression(&mut self, ty: Numeric, depth: usize) -> String {
        let text = match self.random.usize(..10) {
            _ if depth == 0 => self.leaf(ty, 0),
            0 | 1 => self.leaf(ty, depth),
            2 => {
                let from = self.base();
                convert(&self.expression(ty.with_base(from), depth - 1), from, ty)
            }
            3 | 4 => self.reshaped(ty, depth - 1),
            _ => self.operation(ty, depth - 1),
        };
        replaceable(&text, &format!("(({ty})1)"))
    }

    fn leaf(&mut self, ty: Numeric, depth: usize) -> String {
        let choice = self.random.usize(..8);
        if let Some((place, base)) = (choice > 2).then(|| self.read(ty.shape, depth)).flatten() {
            return convert(&place, base, ty);
        }
        match (ty.shape, choice) {
            (Shape::Scalar, 0) => self.literal(ty.base),
            (Shape::Scalar, _) => {
                let source = self.pick(&["thread", "zero", "zero"]);
                convert(&format!("({source} ^ {})", self.literal(Base::Uint)), Base::Uint, ty)
            }
            _ => self.construct(ty, 0),
        }
    }

    fn construct(&mut self, ty: Numeric, depth: usize) -> String {
        let (mut remaining, mut arguments) = (ty.shape.count(), Vec::new());
        while remaining != 0 {
            let length = if depth == 0 { 1 } else { self.random.usize(1..=remaining.min(3)) };
            arguments.push(self.expression(ty.with_shape(Shape::of_length(length)), depth.saturating_sub(1)));
            remaining -= length;
        }
        format!("{ty}({})", arguments.join(", "))
    }

    /// A value made from values of other shapes.
    fn reshaped(&mut self, ty: Numeric, depth: usize) -> String {
        let inner = self.random.usize(2..=3);
        let (vector, matrix) = (Shape::Vector, Shape::Matrix);
        let (form, shapes) = match (ty.shape, self.random.usize(..6)) {
            _ if !self.uses_aggregates => return self.operation(ty, depth),
            (Shape::Scalar, 0..3) if ty.base == Base::Bool => (self.pick(&["any(#)", "all(#)"]), vec![vector(inner)]),
            (Shape::Scalar, 0..3) => ("dot(#, #)", vec![vector(inner); 2]),
            (Shape::Scalar, _) => ("#.y", vec![vector(inner)]),
            (_, 0) => ("((T)#)", vec![Shape::Scalar]),
            (Shape::Vector(length), 1) => ("mul(#, #)", vec![vector(inner), matrix(inner, length)]),
            (Shape::Vector(length), 2) => ("mul(#, #)", vec![matrix(length, inner), vector(inner)]),
            (Shape::Vector(_), 3) => ("((T)#.wxxz)", vec![vector(4)]),
            (Shape::Matrix(rows, columns), 1) => ("mul(#, #)", vec![matrix(rows, inner), matrix(inner, columns)]),
            (Shape::Matrix(rows, columns), 2) => ("transpose(#)", vec![matrix(columns, rows)]),
            (Shape::Matrix(rows, columns), 3) => ("((T)#)", vec![matrix(rows.max(inner), columns.max(inner))]),
            _ => return self.construct(ty, depth),
        };
        let is_product = form.contains(',');
        if is_product && ty.base == Base::Bool {
            return self.construct(ty, depth);
        }
        let text = shapes.into_iter().fold(form.replace('T', &ty.to_string()), |text, shape| {
            text.replacen('#', &self.expression(ty.with_shape(shape), depth.saturating_sub(1)), 1)
        });
        if is_product { bounded(&text, ty.base) } else { text }
    }

    fn operation(&mut self, ty: Numeric, depth: usize) -> String {
        let forms = match (ty.base, ty.shape, self.random.usize(..10)) {
            (_, Shape::Scalar, 0) => ANY_FORMS,
            (_, Shape::Vector(_), 0) => VECTOR_FORMS,
            (Base::Bool, Shape::Scalar, 1..4) => SCALAR_BOOL_FORMS,
            (Base::Bool, ..) => BOOL_FORMS,
            (Base::Uint16 | Base::Uint | Base::Uint64, Shape::Scalar | Shape::Vector(_), 1) => WRAPPING_SHIFTS,
            (Base::Uint16 | Base::Uint | Base::Uint64, ..) => UNSIGNED_FORMS,
            (Base::Int, ..) => INT_FORMS,
            (Base::Float, ..) => FLOAT_FORMS,
        };
        let (form, number) = (self.pick(forms), self.pick(&[Base::Int, Base::Uint, Base::Float]));
        let expand = |character| match character {
            'A' => self.expression(ty, depth),
            'S' => self.expression(ty.with_shape(Shape::Scalar), depth),
            'C' => self.expression(ty.with_base(Base::Bool), depth),
            'B' => self.expression(Numeric::BOOL, depth),
            'N' => self.expression(ty.with_base(number), depth),
            other => other.to_string(),
        };
        form.chars().map(expand).collect()
    }
}

/// Brings a sum or product back among the values that cannot overflow or round.
pub(super) fn bounded(text: &str, base: Base) -> String {
    match base {
        Base::Int => format!("({text} % 1000)"),
        Base::Float => format!("clamp({text}, -300.0f, 300.0f)"),
        Base::Bool | Base::Uint16 | Base::Uint | Base::Uint64 => text.to_owned(),
    }
}

/// Converts a value of base `from` to the same shape of another base, within the range of both.
pub(super) fn convert(text: &str, from: Base, to: Numeric) -> String {
    match (from, to.base) {
        _ if from == to.base => text.to_owned(),
        (Base::Uint16 | Base::Uint | Base::Uint64, Base::Int | Base::Float) => format!("(({to})({text} % 61) - 20)"),
        (Base::Float, Base::Uint16 | Base::Uint | Base::Uint64) => {
            format!("(({to})({}){text})", to.with_base(Base::Int))
        }
        (Base::Int, Base::Float) => format!("(({to})({text} % 300))"),
        _ => format!("(({to}){text})"),
    }
}
