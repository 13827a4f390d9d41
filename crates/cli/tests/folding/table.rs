//! The expressions, how closely their results must agree, and the operands for which they have none.
//!
//! Any NaN equals any other, the two zeros are equal, and a 32-bit denormal result may be flushed.

use crate::scalars::{Kind, SCALARS, Scalar, Value};

#[derive(Clone)]
pub struct Row {
    /// In the operands `$a`, `$b` and `$c`.
    pub expression: String,
    precision: Precision,
    pub domain: Domain,
}

/// How far two float results may differ. Integers never do.
#[derive(Clone, Copy)]
enum Precision {
    Exact,
    /// In units of the last place of the result.
    Relative(f64),
    /// In units of the last place of the result or of 1, whichever is larger.
    Absolute(f64),
}

#[derive(Clone, Copy)]
pub enum Domain {
    All,
    /// Integers have no quotient by zero, nor the least signed one by -1. A float quotient may be a product with the
    /// reciprocal, which must then be normal.
    Division,
    /// Finite floats that are not tiny, and at most 100. Beyond, a device's approximations are not bounded, and the steps
    /// of a formula may overflow or cancel where a constant is computed in one step.
    Moderate,
    /// As `Moderate`, with a first operand above zero. Elsewhere `pow` and `atan2` of constants are exact, as in DXC.
    Positive,
    /// To this type. A float outside the range of an integer saturates in Direct3D, but is undefined in Vulkan, where a
    /// double may also be rounded to a float on its way to a half.
    Conversion(&'static Scalar),
}

/// The types that a row is for.
type Filter = fn(&Scalar) -> bool;

const ANY: Filter = |_| true;
const NUMBERS: Filter = |scalar| scalar.kind != Kind::Bool;
const NOT_FLOATS: Filter = |scalar| scalar.kind != Kind::Float;
const BITS: Filter = |scalar| NOT_FLOATS(scalar) && NUMBERS(scalar) && !scalar.is_minimum;
const FLOATS: Filter = |scalar| scalar.kind == Kind::Float;
const SHORT_FLOATS: Filter = |scalar| FLOATS(scalar) && scalar.bits < 64;
const DIVISIBLE: Filter = |scalar| scalar.name != "min16int";
const DIVISIBLE_INTEGERS: Filter = |scalar| DIVISIBLE(scalar) && NOT_FLOATS(scalar);

const TABLE: &[(Filter, Precision, Domain, &[&str])] = {
    use Domain::{All, Division, Moderate, Positive};
    use Precision::{Absolute, Exact, Relative};
    &[
        (ANY, Exact, All, &["+$a", "-$a", "!$a", "$a + $b", "$a - $b", "$a * $b", "$a && $b", "$a || $b"]),
        (ANY, Exact, All, &["$a == $b", "$a != $b", "$a < $b", "$a <= $b", "$a > $b", "$a >= $b"]),
        (ANY, Exact, All, &["$a ? $b : $c", "select($a, $b, $c)", "and($a, $b)", "or($a, $b)", "any($a)"]),
        (NOT_FLOATS, Exact, All, &["~$a", "$a & $b", "$a | $b", "$a ^ $b", "$a << $b", "$a >> $b"]),
        (DIVISIBLE, Relative(2.5), Division, &["$a / $b"]),
        (DIVISIBLE_INTEGERS, Exact, Division, &["$a % $b"]),
        (NUMBERS, Exact, All, &["abs($a)", "sign($a)", "min($a, $b)", "max($a, $b)", "clamp($a, $b, $c)"]),
        (NUMBERS, Absolute(4.0), Moderate, &["mad($a, $b, $c)", "dot(T2($a, $b), T2($c, $a))"]),
        (BITS, Exact, All, &["countbits($a)", "firstbitlow($a)", "firstbithigh($a)", "reversebits($a)"]),
        (FLOATS, Exact, All, &["saturate($a)"]),
        (FLOATS, Relative(2.5), Moderate, &["rcp($a)"]),
        (SHORT_FLOATS, Exact, All, &["floor($a)", "ceil($a)", "trunc($a)", "round($a)", "step($a, $b)"]),
        (SHORT_FLOATS, Exact, All, &["isnan($a)", "isinf($a)", "isfinite($a)"]),
        (SHORT_FLOATS, Relative(2.0), All, &["sqrt($a)", "rsqrt($a)"]),
        (SHORT_FLOATS, Absolute(2.0), Moderate, &["frac($a)", "degrees($a)", "radians($a)"]),
        (SHORT_FLOATS, Absolute(8.0), Moderate, &["exp($a)", "exp2($a)", "log($a)", "log2($a)", "log10($a)"]),
        (SHORT_FLOATS, Absolute(8.0), Moderate, &["$a % $b", "fmod($a, $b)", "ldexp($a, $b)", "lerp($a, $b, $c)"]),
        (SHORT_FLOATS, Absolute(8.0), Moderate, &["smoothstep($a, $b, $c)", "length(T2($a, $b))"]),
        (SHORT_FLOATS, Absolute(16.0), Positive, &["pow($a, $b)"]),
        (SHORT_FLOATS, ANGLES, Moderate, &["sin($a)", "cos($a)", "tan($a)", "asin($a)", "acos($a)", "atan($a)"]),
        (SHORT_FLOATS, ANGLES, Moderate, &["sinh($a)", "cosh($a)", "tanh($a)"]),
        (SHORT_FLOATS, ANGLES, Positive, &["atan2($a, $b)", "atan2($b, $a)"]),
        (|scalar| scalar.name == "double", Exact, All, &["fma($a, $b, $c)"]),
        (|scalar| scalar.name == "float", Exact, All, &["asuint($a)", "asint($a)"]),
        // A device may round either way, to the last place of a half.
        (|scalar| scalar.name == "float", Relative(8192.0), Moderate, &["f16tof32(f32tof16($a))"]),
        (|scalar| scalar.name == "uint", Exact, All, &["asint($a)", "asfloat($a | 0x800000)", "f16tof32($a)"]),
        (|scalar| scalar.name == "uint16_t", Exact, All, &["asint16($a)", "asfloat16($a)"]),
    ]
};

/// Direct3D allows 0.0008 in sines and cosines, whatever the type; this is that for a `float`, and is capped for a `half`.
const ANGLES: Precision = Precision::Absolute(6700.0);
const WIDEST_TOLERANCE: f64 = 0.02;

pub fn rows(scalar: &Scalar) -> Vec<Row> {
    let mut rows = Vec::new();
    for &(_, precision, domain, expressions) in TABLE.iter().filter(|(applies, ..)| applies(scalar)) {
        rows.extend(expressions.iter().map(|&expression| Row { expression: expression.into(), precision, domain }));
    }
    let exists = |target: &&Scalar| target.is_minimum == scalar.is_minimum || target.bits != 16;
    rows.extend(SCALARS.iter().filter(exists).map(|target| Row {
        expression: format!("({})$a", target.name),
        precision: Precision::Exact,
        domain: Domain::Conversion(target),
    }));
    rows
}

/// The operations whose result is a literal again, for each kind of use.
pub fn literal_rows() -> Vec<Row> {
    let total =
        ["-$a", "~$a", "abs($a)", "$a + $b", "$a - $b", "$a * $b", "$a << $b", "$a >> $b", "$a & $b", "$a ^ $b"];
    let operations = total.into_iter().chain(["min($a, $b)", "$a < $b", "($a + $b) >> 1"]).map(|it| (it, Domain::All));
    let operations = operations.chain(["$a / $b", "$a % $b"].map(|it| (it, Domain::Division)));
    let uses = |(operation, domain)| {
        let row = |to| Row { expression: format!("({to})({operation})"), precision: Precision::Exact, domain };
        ["uint", "double"].map(row)
    };
    operations.flat_map(uses).collect()
}

impl Row {
    pub fn operand_count(&self) -> usize {
        ["$a", "$b", "$c"].iter().filter(|operand| self.expression.contains(*operand)).count()
    }

    pub fn accepts(&self, scalar: &Scalar, folded: Value, computed: Value) -> bool {
        let (Value::Float(folded), Value::Float(computed)) = (folded, computed) else { return folded == computed };
        let step = scalar.limits().0;
        let tolerance = match self.precision {
            Precision::Exact => 0.0,
            Precision::Relative(places) => places * step * folded.abs(),
            Precision::Absolute(places) => (places * step).min(WIDEST_TOLERANCE) * folded.abs().max(1.0),
        };
        let is_flushed =
            computed == 0.0 && folded.abs() < f32::MIN_POSITIVE.into() && f64::from(folded as f32) == folded;
        let is_near = folded.is_finite() && (folded - computed).abs() <= tolerance;
        folded == computed || (folded.is_nan() && computed.is_nan()) || is_flushed || is_near
    }
}

impl Domain {
    /// Whether Direct3D defines the result.
    pub fn holds(self, scalar: &Scalar, operands: &[Value]) -> bool {
        let are_moderate = operands.iter().all(|&operand| is_moderate(operand));
        match (self, operands) {
            (Domain::Division, &[Value::Integer(dividend), Value::Integer(divisor)]) => {
                divisor != 0 && (dividend, divisor) != (scalar.range().0, -1)
            }
            (Domain::Division, &[_, Value::Float(divisor)]) => divisor.abs() != scalar.limits().2,
            (Domain::Moderate, _) => are_moderate,
            (Domain::Positive, _) => are_moderate && operands[0].to_f64() > 0.0,
            _ => true,
        }
    }

    /// Whether Vulkan does too.
    pub fn holds_in_vulkan(self, operands: &[Value]) -> bool {
        let (Domain::Conversion(target), &[Value::Float(value)]) = (self, operands) else { return true };
        let (low, high) = target.range();
        match target.kind {
            Kind::Signed | Kind::Unsigned => value.is_finite() && (low..=high).contains(&(value as i128)),
            Kind::Float if target.bits == 16 => value.is_nan() || f64::from(value as f32) == value,
            _ => true,
        }
    }
}

pub fn is_moderate(value: Value) -> bool {
    matches!(value, Value::Integer(_)) || value.to_f64() == 0.0 || (0.01..=100.0).contains(&value.to_f64().abs())
}
