//! The scalar types, and their edge values.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

pub struct Scalar {
    pub name: &'static str,
    pub kind: Kind,
    pub bits: u32,
    /// Has minimum precision, and so exists only without native 16-bit types.
    pub is_minimum: bool,
}

const fn native(name: &'static str, kind: Kind, bits: u32) -> Scalar {
    Scalar { name, kind, bits, is_minimum: false }
}

const fn minimum(name: &'static str, kind: Kind) -> Scalar {
    Scalar { name, kind, bits: 16, is_minimum: true }
}

pub const SCALARS: [Scalar; 13] = [
    native("bool", Kind::Bool, 1),
    native("int16_t", Kind::Signed, 16),
    native("int", Kind::Signed, 32),
    LITERAL,
    native("uint16_t", Kind::Unsigned, 16),
    native("uint", Kind::Unsigned, 32),
    native("uint64_t", Kind::Unsigned, 64),
    native("half", Kind::Float, 16),
    native("float", Kind::Float, 32),
    native("double", Kind::Float, 64),
    minimum("min16int", Kind::Signed),
    minimum("min16uint", Kind::Unsigned),
    minimum("min16float", Kind::Float),
];

/// The type in which integer literals compute.
pub const LITERAL: Scalar = native("int64_t", Kind::Signed, 64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Integer(i128),
    Float(f64),
}

impl Value {
    pub fn to_f64(self) -> f64 {
        match self {
            Value::Integer(integer) => integer as f64,
            Value::Float(float) => float,
        }
    }

    /// As a 64-bit integer or a double.
    pub fn bits(self) -> u64 {
        match self {
            Value::Integer(integer) => integer as u64,
            Value::Float(float) => float.to_bits(),
        }
    }
}

impl Scalar {
    /// The least and the greatest integer.
    pub fn range(&self) -> (i128, i128) {
        let count = 1 << self.bits;
        if self.kind == Kind::Signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    /// Of a float: the distance from 1 to the next value, the least normal value and the greatest value.
    pub fn limits(&self) -> (f64, f64, f64) {
        match self.bits {
            16 => (1.0 / 1024.0, 1.0 / 16384.0, 65504.0),
            32 => (f32::EPSILON.into(), f32::MIN_POSITIVE.into(), f32::MAX.into()),
            _ => (f64::EPSILON, f64::MIN_POSITIVE, f64::MAX),
        }
    }

    /// The most telling come first, since an operation with more operands takes fewer of them. There are no denormals,
    /// which a device may flush.
    pub fn edge_values(&self) -> Vec<Value> {
        if self.kind == Kind::Float {
            let (step, least, greatest) = self.limits();
            let mut values = vec![0.0, -2.5, 1.0 + step, f64::NAN, greatest, -1.0, 3.0, f64::NEG_INFINITY, 0.375];
            values.extend([
                -0.0,
                1.0,
                0.5,
                -0.5,
                1.5,
                2.5,
                1.0 - step / 2.0,
                -least,
                -greatest,
                f64::INFINITY,
                32768.0,
            ]);
            // Around the ends of the integers, and just past a tie between two halves.
            let wide = [65520.0, 2f64.powi(31), 2f64.powi(32), -(2f64.powi(63)), 2049.0 + 2048.0 * step];
            values.extend(wide.into_iter().filter(|_| self.bits > 16));
            return values.into_iter().map(Value::Float).collect();
        }
        let ((low, high), bits) = (self.range(), i128::from(self.bits));
        // The last rounds differently if it becomes a float by way of a double.
        let values = [0, -1, low, 7, high, 1, bits + 1, -7, high / 2 + 1, 1 << 31, 0xffff_ffff, bits - 1, 2049];
        let mut kept = Vec::new();
        for value in values.into_iter().chain([0x1234_5678_9abc_def0, (1 << 60) + (1 << 36) + 1]) {
            let wrapped = Value::Integer((value - low).rem_euclid(1 << bits) + low);
            if !kept.contains(&wrapped) {
                kept.push(wrapped);
            }
        }
        kept
    }
}
