//! Expressions. Each is a primary expression of exactly the type asked for.

use super::dialect::Version;
use super::types::{Base, Numeric, Shape, Type};
use super::{Feature, Generator};
use crate::template::{either, replaceable};

const EXPRESSION_DEPTH: usize = 2;
const READ_ATTEMPTS: usize = 4;

// In a form, `T` is the result's type and each other capital an operand: `A` of that type, `S` its scalar, `C` a
// condition of its shape, `B` one bool, and `N` a number of its shape, all of one base.
const SCALAR_FORMS: &[&str] = &["(B ? A : A)"];
const BOOL_FORMS: &[&str] = &["(N < N)", "(N <= N)", "(N > N)", "(N >= N)", "(N == N)", "(N != N)", "(!A)"];
const SCALAR_BOOL_FORMS: &[&str] = &["(A && A)", "(A || A)"];
/// Before HLSL 2021 both arms are evaluated, except by DXC if it can fold the condition or an `if` tests the result.
const OLD_SCALAR_FORMS: &[&str] = &["((T)(B != (zero != 0) ? A : A))"];
const VECTOR_FORMS: &[&str] = &["select(C, A, A)"];
const VECTOR_BOOL_FORMS: &[&str] = &["and(A, A)", "or(A, A)"];
/// Before HLSL 2021 these work on vectors, and evaluate every operand.
const OLD_VECTOR_FORMS: &[&str] = &["(C ? A : A)"];
/// `D` is one operand, twice.
const GUARDED_FORMS: &[&str] = &["(D != 0 ? A / D : A)", "(D == 0 ? A : A % D)"];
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
    "clamp(A, 2, 200)",
];
const UINT_FORMS: &[&str] = &["countbits(A)", "reversebits(A)", "firstbitlow(A)", "firstbithigh(A)"];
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
const REAL_FORMS: &[&str] = &[
    "clamp(A + A, -300.0f, 300.0f)",
    "clamp(A - A, -300.0f, 300.0f)",
    "clamp(A * A, -90.0f, 90.0f)",
    "(-A)",
    "abs(A)",
    "clamp(S - A, -300.0f, 300.0f)",
    "min(A, A)",
    "max(A, A)",
    "saturate(A)",
    "clamp(mad(A, A, A), -90.0f, 90.0f)",
];
/// What doubles lack.
const FLOAT_FORMS: &[&str] =
    &["floor(A / 4.0f)", "ceil(A * 0.5f)", "trunc(A * 0.25f)", "round(A * 0.5f)", "step(A, A)"];

impl Generator {
    pub(super) fn literal(&mut self, base: Base) -> String {
        let unsigned = match self.random.usize(..8) {
            0 => self.random.u32(..),
            1 => self.pick(&[u32::MAX, 1 << 31, 255, 32]),
            _ => self.random.u32(..8),
        };
        let small = self.random.i32(-9..10);
        match base {
            Base::Bool => self.random.bool().to_string(),
            Base::Int => format!("int({small})"),
            Base::Int64 => format!("({small}ll)"),
            Base::Uint16 => format!("uint16_t({})", unsigned as u16),
            Base::Uint => format!("{unsigned}u"),
            Base::Uint64 => format!("{}ull", u64::from(unsigned) << self.pick(&[0, 0, 20])),
            Base::Float => format!("({small}.0f)"),
            Base::Double => format!("({small}.0l)"),
        }
    }

    /// An initialiser list of literals.
    pub(super) fn constant(&mut self, ty: &Type) -> String {
        let mut literals = |part: Numeric| {
            let count = part.shape.count();
            self.several(count..=count, |this| this.literal(part.base)).join(", ")
        };
        let values: Vec<_> = ty.parts("").into_iter().map(|(_, part)| literals(part)).collect();
        self.list(ty, &values)
    }

    /// An initialiser list with a value for each part of `ty`. DXC misplaces the values of most lists that reach bit
    /// fields, so there the plain spelling calls a function that assigns them.
    pub(super) fn list(&mut self, ty: &Type, values: &[String]) -> String {
        let list = format!("{{ {} }}", values.join(", "));
        if !ty.holds_bit_fields() {
            return list;
        }
        let (name, parts) = (self.fresh_name("make"), ty.parts("box.value"));
        let assignments: String = parts.iter().zip(0..).map(|((part, _), at)| format!("{part} = p{at};\n")).collect();
        // Arguments are evaluated from the right.
        let parameter =
            |(at, (_, part)): (usize, &(String, Numeric))| (format!("{part} p{at}"), format!("{part}({})", values[at]));
        let (parameters, arguments): (Vec<_>, Vec<_>) = parts.iter().enumerate().rev().map(parameter).unzip();
        let function = format!(
            "struct {name}Box {{ {}; }};\n{name}Box {name}({}) {{\n{name}Box box = ({name}Box)0;\n{assignments}return box;\n}}\n",
            ty.declare("value"),
            parameters.join(", ")
        );
        self.hoist(&either(&function, ""));
        either(&format!("{name}({}).value", arguments.join(", ")), &list)
    }

    pub(super) fn value(&mut self, ty: Numeric) -> String {
        let depth = self.pick(&[0, 0, 1, 1, 1, EXPRESSION_DEPTH]);
        self.expression(ty, depth)
    }

    /// An expression of literals alone.
    pub(super) fn constant_expression(&mut self, ty: Numeric) -> String {
        self.is_constant = true;
        let text = self.seeing(|_| false, |this| this.expression(ty, EXPRESSION_DEPTH));
        self.is_constant = false;
        text
    }

    /// A value that converts to `ty` without a cast, and within its range.
    pub(super) fn loose_value(&mut self, ty: Numeric) -> String {
        let from = self.base();
        let fits = from == Base::Bool || ty.base == Base::Bool || ty.base.is_unsigned() && !from.is_float();
        let loose = match (ty.shape, self.random.u8(..8)) {
            (_, 0 | 1) if fits => ty.with_base(from),
            (_, 2) => ty.with_shape(Shape::Scalar),
            (Shape::Scalar | Shape::Vector(_), 3) if self.has(Feature::Aggregates) => ty.with_shape(Shape::Vector(4)),
            _ => ty,
        };
        self.value(loose)
    }

    pub(super) fn expression(&mut self, ty: Numeric, depth: usize) -> String {
        let text = match (self.effect_operand(ty, depth), self.random.usize(..10)) {
            (Some(effect), _) => effect,
            _ if depth == 0 => self.leaf(ty, 0),
            (_, 0 | 1) => self.leaf(ty, depth),
            (_, 2) => {
                let from = self.base();
                convert(&self.expression(ty.with_base(from), depth - 1), from, ty)
            }
            (_, 3 | 4) if self.has(Feature::Aggregates) || ty.shape != Shape::Scalar => self.reshaped(ty, depth - 1),
            (_, 3) if self.has(Feature::BitFields) => self.swizzled(ty, depth - 1),
            _ => self.operation(ty, depth - 1),
        };
        let text = if self.sometimes(Feature::Comments, 8) { self.comment() + &text } else { text };
        let text = if ty.base == Base::Bool { replaceable(&text, &format!("(({ty})0)")) } else { text };
        replaceable(&text, &format!("(({ty})1)"))
    }

    fn leaf(&mut self, ty: Numeric, depth: usize) -> String {
        let choice = self.random.usize(..8);
        let read = |_| self.variable(|_| true).and_then(|variable| self.read(&variable, ty.shape, depth));
        if let Some((text, found)) = (choice > 1).then(|| (0..READ_ATTEMPTS).find_map(read)).flatten() {
            return convert(&text, found.base, ty);
        }
        match (ty.shape, choice) {
            (Shape::Scalar, _) if choice == 0 || self.is_constant => self.literal(ty.base),
            (Shape::Scalar, _) => {
                let source = self.pick(&["thread", "zero"]);
                convert(&format!("({source} ^ {})", self.literal(Base::Uint)), Base::Uint, ty)
            }
            _ => self.construct(ty, 0),
        }
    }

    fn construct(&mut self, ty: Numeric, depth: usize) -> String {
        let (mut remaining, mut arguments) = (ty.shape.count(), Vec::new());
        while remaining != 0 {
            let length = if depth == 0 { 1 } else { self.random.usize(1..=remaining.min(3)) };
            let part = ty.with_shape(Shape::of_length(length));
            let is_literal = depth == 0 && ty.shape.count() > 2 && !self.one_in(3);
            arguments.push(if is_literal {
                self.literal(ty.base)
            } else {
                self.expression(part, depth.saturating_sub(1))
            });
            remaining -= length;
        }
        format!("{ty}({})", arguments.join(", "))
    }

    /// A swizzle of a value of any shape.
    fn swizzled(&mut self, ty: Numeric, depth: usize) -> String {
        let matrix = if self.has(Feature::Aggregates) { Shape::Matrix(2, 2) } else { Shape::Vector(2) };
        let scalar = if self.is_generic { Shape::Vector(4) } else { Shape::Scalar };
        let shape = self.pick(&[scalar, Shape::Vector(2), Shape::Vector(3), matrix]);
        format!("({}){}", self.expression(ty.with_shape(shape), depth), self.any_swizzle(shape, ty.shape.count()))
    }

    /// A value made from values of other shapes.
    fn reshaped(&mut self, ty: Numeric, depth: usize) -> String {
        let inner = self.random.usize(2..=3);
        let (vector, matrix) = (Shape::Vector, Shape::Matrix);
        let (form, shapes) = match (ty.shape, self.random.usize(..6)) {
            (Shape::Scalar, 0..3) if ty.base == Base::Bool => (self.pick(&["any(#)", "all(#)"]), vec![vector(inner)]),
            (Shape::Scalar, 0..3) => ("dot(#, #)", vec![vector(inner); 2]),
            (Shape::Scalar, _) | (Shape::Vector(_), 4) => return self.swizzled(ty, depth),
            (_, 0) => ("((T)#)", vec![Shape::Scalar]),
            (Shape::Vector(length), 1) => ("mul(#, #)", vec![vector(inner), matrix(inner, length)]),
            (Shape::Vector(length), 2) => ("mul(#, #)", vec![matrix(length, inner), vector(inner)]),
            (Shape::Vector(_), 3) => ("((T)#)", vec![vector(4)]),
            (Shape::Matrix(rows, columns), 1) => ("mul(#, #)", vec![matrix(rows, inner), matrix(inner, columns)]),
            (Shape::Matrix(rows, columns), 2) => ("transpose(#)", vec![matrix(columns, rows)]),
            (Shape::Matrix(rows, columns), 3) => ("((T)#)", vec![matrix(rows.max(inner), columns.max(inner))]),
            _ => return self.construct(ty, depth),
        };
        let is_product = form.contains(',');
        if is_product && matches!(ty.base, Base::Bool | Base::Double) {
            return self.construct(ty, depth);
        }
        let text = shapes.into_iter().fold(form.replace('T', &ty.to_string()), |text, shape| {
            text.replacen('#', &self.expression(ty.with_shape(shape), depth.saturating_sub(1)), 1)
        });
        if is_product { bounded(&text, ty.base) } else { text }
    }

    fn forms(&mut self, ty: Numeric) -> &'static [&'static str] {
        let short_circuits = self.dialect.version >= Version::V2021;
        let is_matrix = matches!(ty.shape, Shape::Matrix(..));
        match (ty.base, ty.shape, self.random.usize(..12)) {
            (_, Shape::Scalar, 0) if short_circuits => SCALAR_FORMS,
            (_, Shape::Scalar, 0) => OLD_SCALAR_FORMS,
            (_, Shape::Vector(_), 0) if short_circuits => VECTOR_FORMS,
            (_, Shape::Vector(_), 0) => OLD_VECTOR_FORMS,
            (Base::Bool, Shape::Vector(_), 1..4) if short_circuits => VECTOR_BOOL_FORMS,
            (Base::Bool, _, 1..4) if !is_matrix => SCALAR_BOOL_FORMS,
            (Base::Bool, ..) => BOOL_FORMS,
            (Base::Int | Base::Uint, Shape::Scalar, 3) if short_circuits && !self.is_constant => GUARDED_FORMS,
            (Base::Uint, _, 2) if !is_matrix => UINT_FORMS,
            (Base::Uint16 | Base::Uint | Base::Uint64, _, 1) if !is_matrix => WRAPPING_SHIFTS,
            (Base::Uint16 | Base::Uint | Base::Uint64, ..) => UNSIGNED_FORMS,
            (Base::Int | Base::Int64, ..) => INT_FORMS,
            (Base::Float, _, 1..5) => FLOAT_FORMS,
            (Base::Float | Base::Double, ..) => REAL_FORMS,
        }
    }

    fn operation(&mut self, ty: Numeric, depth: usize) -> String {
        let forms = self.forms(ty);
        let (form, number) = (self.pick(forms), self.pick(&[Base::Int, Base::Uint, Base::Float]));
        let divisor = format!("{ty}(({} + {}) % 3)", self.pick(&["thread", "zero"]), self.random.u8(..3));
        let text = self.expand(form, |this, letter| {
            let operand = match letter {
                'A' => ty,
                'S' => ty.with_shape(Shape::Scalar),
                'C' => ty.with_base(Base::Bool),
                'B' => Numeric::BOOL,
                'N' => ty.with_base(number),
                'T' => return Some(ty.to_string()),
                'D' => return Some(divisor.clone()),
                _ => return None,
            };
            Some(this.expression(operand, depth))
        });
        // `sign` gives an `int`, and in HLSL 202x so does a literal.
        let may_widen = ty.base == Base::Uint16 && self.dialect.version == Version::V202x;
        if may_widen || ty.base == Base::Int64 { format!("(({ty}){text})") } else { text }
    }

    /// The cast of a struct to a scalar, which takes its first one. For bit fields that is the word that holds them.
    pub(super) fn struct_as_scalar(&mut self) -> Option<String> {
        let place = self.find_place(0, |_| true, |ty| matches!(ty, Type::Struct(_)))?;
        let Type::Struct(definition) = &place.ty else { return None };
        let cast = format!("(uint){}", place.text);
        let Some(widths) = definition.word_layout().filter(|widths| widths.iter().sum::<u32>() == u32::BITS) else {
            return (definition.fields[0].ty == Type::UINT && definition.fields[0].width.is_none()).then_some(cast);
        };
        let offset = |position: usize| widths[..position].iter().sum::<u32>();
        let fields = definition.fields.iter().enumerate();
        let shifted: Vec<_> =
            fields.map(|(at, field)| format!("uint({}.{}) << {}", place.text, field.name, offset(at))).collect();
        Some(either(&shifted.join(" | "), &cast))
    }
}

/// Brings a sum or product back among the values that cannot overflow or round.
fn bounded(text: &str, base: Base) -> String {
    match base {
        Base::Int | Base::Int64 => format!("({text} % 1000)"),
        Base::Float | Base::Double => format!("clamp({text}, -300.0f, 300.0f)"),
        Base::Bool | Base::Uint16 | Base::Uint | Base::Uint64 => text.to_owned(),
    }
}

/// Converts a value of base `from` to the same shape of another base, within the range of both.
pub(super) fn convert(text: &str, from: Base, to: Numeric) -> String {
    if from == to.base {
        text.to_owned()
    } else if from.is_unsigned() && (to.base.is_signed() || to.base.is_float()) {
        format!("(({to})({text} % 61) - 20)")
    } else if from.is_float() && to.base.is_unsigned() {
        format!("(({to})({}){text})", to.with_base(Base::Int))
    } else if from.is_signed() && to.base.is_float() {
        format!("(({to})({text} % 300))")
    } else {
        format!("(({to}){text})")
    }
}
