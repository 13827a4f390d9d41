//! Values at the edges of every scalar type, mixed freely, and literals in every notation.
//!
//! The full spelling has constants, in any place that makes a compiler fold them. The plain one hides each behind
//! `zero`, so that it is computed at run time. Nothing signed overflows, and a float is rounded by one operation at most.

use hlslc_interp::Scalar;

use super::dialect::Version;
use super::notes::{note_float, note_integer};
use super::types::Numeric;
use super::{Feature, Generator};
use crate::template::{either, replaceable};

#[derive(Clone, Copy, Debug)]
struct Integer {
    name: &'static str,
    bits: u32,
    is_signed: bool,
}

const INTEGERS: [Integer; 6] = [
    Integer { name: "int", bits: 32, is_signed: true },
    Integer { name: "uint", bits: 32, is_signed: false },
    Integer { name: "int64_t", bits: 64, is_signed: true },
    Integer { name: "uint64_t", bits: 64, is_signed: false },
    Integer { name: "int16_t", bits: 16, is_signed: true },
    Integer { name: "uint16_t", bits: 16, is_signed: false },
];

#[derive(Clone, Copy, Debug)]
struct Real {
    name: &'static str,
    suffix: &'static str,
    scalar: Scalar,
    fraction_bits: i32,
}

const REALS: [Real; 3] = [
    Real { name: "float", suffix: "f", scalar: Scalar::Float, fraction_bits: 23 },
    Real { name: "double", suffix: "l", scalar: Scalar::Double, fraction_bits: 52 },
    Real { name: "half", suffix: "h", scalar: Scalar::Half, fraction_bits: 10 },
];

/// What an expression may be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Operands {
    /// Constants and operators, as a template's argument must be.
    Integral,
    /// Intrinsics too.
    Constant,
    Any,
}

// In a form, `A` is any integer, `T` one that has a type, `U` an unsigned one, `B` a condition and `K` a small count.
const OPERATOR_FORMS: &[&str] = &[
    "(A & A)",
    "(A | A)",
    "(A ^ A)",
    "(~T)",
    "(A < A)",
    "(A > A)",
    "(A >= A)",
    "(A == A)",
    "(A >> K)",
    "(U << K)",
    "(T >> (T & 15))",
    "(A + U)",
    "(U - A)",
    "(U * A)",
    "(-U)",
    "(A / (T & 1023 | 1))",
    "(A % (T & 1023 | 1))",
    "(B ? A : A)",
    "(B ? T : T)",
    "(!A)",
];
const INTRINSIC_FORMS: &[&str] = &[
    "min(A, A)",
    "max(A, A)",
    "abs(U)",
    "abs(T | 1)",
    "sign(T)",
    "clamp(T, K, 100)",
    "countbits(U)",
    "firstbithigh(T)",
    "firstbitlow(U)",
    "reversebits(U)",
    "mad(U, U, U)",
];
/// Each rounds once at most. `F` is a float.
const REAL_FORMS: &[&str] = &[
    "F",
    "F",
    "F",
    "-F",
    "F + F",
    "F - F",
    "F * F",
    "abs(F)",
    "min(F, F)",
    "max(F, F)",
    "saturate(F)",
    "F < F",
    "sign(F)",
    "(int)F",
];
/// What doubles lack.
const NARROW_REAL_FORMS: &[&str] = &["floor(F)", "ceil(F)", "round(F)", "trunc(F)", "step(F, F)"];
const LITERAL_REAL_FORMS: &[&str] =
    &["(B ? L : L)", "(B ? L : L)", "-(B ? L : L)", "max(B ? L : L, L)", "abs(B ? L : L)"];

impl Generator {
    pub(super) fn edge_statement(&mut self) -> String {
        if self.one_in(3) {
            return self.real_statement();
        }
        let operands =
            self.pick(&[Operands::Integral, Operands::Constant, Operands::Constant, Operands::Any, Operands::Any]);
        let depth = self.random.usize(1..=2);
        let value = self.integer_operation(operands, depth);
        if operands == Operands::Any {
            return note_integer(&value);
        }
        let ty = self.integer_type().name;
        note_integer(&self.folded(ty, &value, operands))
    }

    /// `value` as a `ty`, which the full spelling asks for as a constant.
    fn folded(&mut self, ty: &str, value: &str, operands: Operands) -> String {
        let is_integral = operands == Operands::Integral;
        let (declaration, used) = match self.random.usize(..7) {
            0 => ("static const $ @ = #;\n", "@"),
            1 => ("static $ @ = #;\n", "@"),
            2 => ("static const $ @[2] = { 1, # };\n", "@[1]"),
            3 => ("$ @($ given = #) { return given; }\n", "@()"),
            4 if is_integral => ("struct @ { static const $ value = #; };\n", "@::value"),
            5 if is_integral && self.dialect.version >= Version::V2021 => {
                ("template<$ V> $ @() { return V; }\n", "@<(($)#)>()")
            }
            6 => ("", "(($)#)"),
            _ => ("static const $ @First = #;\nstatic const $ @ = @First;\n", "@"),
        };
        let name = self.fresh_name("k");
        let fill = |form: &str| form.replace('@', &name).replace('$', ty).replace('#', &format!("({value})"));
        self.hoist(&either("", &fill(declaration)));
        either(&fill("(($)#)"), &fill(used))
    }

    fn integer_type(&mut self) -> Integer {
        let count = if self.dialect.has_16_bit_types && self.one_in(2) { 6 } else { 4 };
        self.pick(&INTEGERS[..count])
    }

    /// Bits near a power of two, or of no pattern.
    fn edge_bits(&mut self, width: u32) -> u64 {
        let power = 1u128 << self.pick(&[0, 1, 3, 8, 15, 16, 31, 31, 32, 32, width - 1, width]).min(width);
        let bits = match self.random.usize(..6) {
            0 => self.random.u64(..),
            1 | 2 => power as u64,
            3 | 4 => (power - 1) as u64,
            _ => (power + 1) as u64,
        };
        bits & u64::MAX >> (u64::BITS - width)
    }

    /// Digits in any base, and whether that is ten.
    fn digits(&mut self, bits: u64) -> (String, bool) {
        match self.random.usize(..5) {
            0 | 1 => (bits.to_string(), true),
            2 => (format!("0{bits:o}"), false),
            _ => (format!("{bits:#x}"), false),
        }
    }

    fn typed_constant(&mut self, ty: Integer) -> String {
        let (bits, name) = (self.edge_bits(ty.bits), ty.name);
        let (digits, is_decimal) = self.digits(bits);
        let is_decimal = is_decimal && bits != 0;
        let is_large = bits >> (ty.bits - 1) != 0;
        // Outside base ten, `l` is unsigned.
        let suffixes: &[_] = match (ty.bits, ty.is_signed) {
            (32, false) if !is_decimal => &["u", "U", "l", "L", "ul"],
            (32, false) => &["u", "U", "ul", "LU"],
            (32, true) if is_decimal && !is_large => &["l", "L"],
            (64, false) => &["ull", "ULL", "llu"],
            (64, true) if !is_large => &["ll", "LL"],
            _ => &[],
        };
        // In HLSL 202x a `long` has 64 bits.
        let is_kept = |suffix: &&str| {
            ty.bits == 64 || self.dialect.version != Version::V202x || suffix.len() == 1 && !suffix.contains(['l', 'L'])
        };
        let suffixes: Vec<_> = suffixes.iter().copied().filter(is_kept).collect();
        let full = match suffixes.is_empty() {
            true => format!("(({name}){digits}ull)"),
            false => digits + self.pick(&suffixes),
        };
        either(&format!("(({name})({bits:#x}ull ^ zero))"), &full)
    }

    fn untyped_literal(&mut self) -> String {
        let bits = self.edge_bits(32);
        self.digits(bits).0
    }

    /// A choice between literals, which has no type of its own before HLSL 202x.
    pub(super) fn literal_choice(&mut self) -> String {
        let (test, first, second) = (self.edge_condition(), self.untyped_literal(), self.untyped_literal());
        match self.dialect.version >= Version::V2021 && self.one_in(3) {
            true => format!("select({test}, {first}, {second})"),
            false => format!("({test} ? {first} : {second})"),
        }
    }

    fn edge_condition(&mut self) -> String {
        format!("({} & {}) != 0", self.pick(&["thread", "thread", "~zero"]), self.random.u8(1..4))
    }

    fn typed_integer(&mut self, ty: Integer, operands: Operands, depth: usize) -> String {
        match self.random.usize(..4) {
            0 | 1 if depth != 0 => format!("(({}){})", ty.name, self.integer_operation(operands, depth)),
            2 if operands == Operands::Any => {
                let variable = replaceable(&self.expression(Numeric::UINT, 0), "thread");
                format!("(({})({variable} % 3 + {:#x}ull))", ty.name, self.edge_bits(ty.bits).wrapping_sub(1))
            }
            _ => self.typed_constant(ty),
        }
    }

    fn integer_operation(&mut self, operands: Operands, depth: usize) -> String {
        let forms = if operands >= Operands::Constant && self.one_in(3) { INTRINSIC_FORMS } else { OPERATOR_FORMS };
        let (form, unsigned) = (self.pick(forms), self.pick(&[INTEGERS[1], INTEGERS[1], INTEGERS[3]]));
        self.expand(form, |this, letter| {
            let ty = this.integer_type();
            Some(match letter {
                'A' if this.sometimes(Feature::Literals, 2) => match operands == Operands::Any && this.one_in(2) {
                    true => this.literal_choice(),
                    false => this.untyped_literal(),
                },
                'A' | 'T' => this.typed_integer(ty, operands, depth - 1),
                'U' => this.typed_integer(unsigned, operands, depth - 1),
                'B' if operands == Operands::Any => this.edge_condition(),
                'B' => format!("{} != 0", this.typed_constant(ty)),
                'K' => this.random.u8(..16).to_string(),
                _ => return None,
            })
        })
    }

    /// A number at, or just beside, a tie between two values of `ty` or between two integers. Its products are normal halves.
    fn edge_number(&mut self, ty: Real) -> f64 {
        let fraction_bits = self.pick(&[ty.fraction_bits.min(40), ty.fraction_bits.min(40), 2]);
        let steps = self.random.u64(..1 << fraction_bits) as f64 + self.pick(&[0.0, 0.5, 0.5, 0.5]);
        let nudge = self.pick(&[0.0, 1e-3, -1e-3, 1e-6, -1e-6]);
        let size = (1.0 + (steps + nudge) / 2f64.powi(fraction_bits)) * 2f64.powi(self.random.i32(-5..7));
        // Few enough digits that no compiler rounds them differently by way of a double.
        let size: f64 = format!("{size:.12e}").parse().unwrap_or(size);
        if self.one_in(4) { -size } else { size }
    }

    fn real_constant(&mut self, ty: Real) -> String {
        let (number, name) = (self.edge_number(ty), ty.name);
        let (full, number) = match self.one_in(2) {
            true => (format!("({number:?}{})", ty.suffix), number),
            false if self.dialect.version == Version::V202x => {
                (format!("(({name}){number:?})"), f64::from(number as f32))
            }
            false => (format!("(({name}){number:?})"), number),
        };
        let bits = ty.scalar.encode(number);
        let plain = match ty.scalar {
            Scalar::Half => format!("asfloat16(uint16_t({bits:#x}u ^ zero))"),
            Scalar::Float => format!("asfloat({bits:#x}u ^ zero)"),
            _ => format!("asdouble({:#x}u ^ zero, {:#x}u)", bits as u32, bits >> 32),
        };
        either(&plain, &full)
    }

    fn real_type(&mut self) -> Real {
        self.pick(&REALS[..if self.dialect.has_16_bit_types { 3 } else { 2 }])
    }

    fn real_statement(&mut self) -> String {
        let ty = self.real_type();
        let value = match self.random.usize(..6) {
            0 | 1 if self.has(Feature::Literals) => {
                let can_select = self.dialect.version >= Version::V2021 && self.one_in(3);
                let form = if can_select { "select(B, L, L)" } else { self.pick(LITERAL_REAL_FORMS) };
                self.expand(form, |this, letter| match letter {
                    'B' => Some(this.edge_condition()),
                    'L' => Some(format!("{:?}", this.edge_number(ty).abs())),
                    _ => None,
                })
            }
            2 if ty.scalar != Scalar::Half => {
                let from = self.integer_type();
                let integer = self.typed_constant(from);
                self.folded(ty.name, &integer, Operands::Constant)
            }
            choice => {
                let form =
                    self.pick(if choice == 3 && ty.scalar != Scalar::Double { NARROW_REAL_FORMS } else { REAL_FORMS });
                // In HLSL 2016 a constant tie rounds away from zero, as in DXC, and so not as at run time.
                let form = if form == "round(F)" && self.dialect.version == Version::V2016 { "ceil(F)" } else { form };
                // A lone constant may be of another type, which tests the conversion.
                let from = if form == "F" && self.one_in(2) { self.real_type() } else { ty };
                let value = self.expand(form, |this, letter| (letter == 'F').then(|| this.real_constant(from)));
                self.folded(ty.name, &value, Operands::Constant)
            }
        };
        format!("{{\n{} real = {value};\n{}}}\n", ty.name, note_float("real", ty.name))
    }
}
