//! The DXIL operations whose results depend on their arguments alone.

use std::array;

use hlslc_dxil::DxilOp;
use hlslc_llvm::{BinaryOp, CastOp};

use crate::arithmetic::{binary, cast};
use crate::{Rounding, Scalar, Word};

/// The arguments of one call.
pub(crate) struct Operands<'a> {
    pub words: &'a [Word],
    /// The type of the first.
    pub ty: Scalar,
    pub rounding: Rounding,
}

/// Gives up to four results, not yet cut to their widths.
pub(crate) type Function = fn(&Operands<'_>) -> [u64; 4];

const NO_BIT: u64 = u64::MAX;

impl Operands<'_> {
    fn bits(&self, position: usize) -> u64 {
        self.words[position].bits
    }

    fn signed(&self, position: usize) -> i64 {
        self.ty.signed(self.bits(position))
    }

    fn number(&self, position: usize) -> f64 {
        self.ty.number(self.bits(position))
    }

    fn map(&self, function: fn(f64) -> f64) -> [u64; 4] {
        self.float(function(self.number(0)))
    }

    fn float(&self, exact: f64) -> [u64; 4] {
        one(self.rounding.round(self.ty, exact))
    }

    fn apply(&self, op: BinaryOp, left: u64, right: u64) -> u64 {
        binary(op, self.ty, left, right, self.rounding)
    }

    fn multiply_add(&self, multiply: BinaryOp, add: BinaryOp) -> [u64; 4] {
        one(self.apply(add, self.apply(multiply, self.bits(0), self.bits(1)), self.bits(2)))
    }

    fn dot(&self) -> [u64; 4] {
        let length = self.words.len() / 2;
        let products = (0..length).map(|index| self.apply(BinaryOp::FMul, self.bits(index), self.bits(length + index)));
        one(products.reduce(|sum, product| self.apply(BinaryOp::FAdd, sum, product)).unwrap_or(0))
    }

    fn convert(&self, op: CastOp, to: Scalar) -> [u64; 4] {
        one(cast(op, self.ty, to, self.bits(0)))
    }

    /// The distance of the highest set bit of `bits` from the top.
    fn first_high_bit(&self, bits: u64) -> [u64; 4] {
        one(bits.checked_ilog2().map_or(NO_BIT, |bit| (self.ty.bits() - 1 - bit).into()))
    }

    fn byte(&self, position: usize, index: usize, signed: bool) -> i64 {
        let byte = self.bits(position).to_le_bytes()[index];
        if signed { (byte as i8).into() } else { byte.into() }
    }

    fn packed_dot(&self, signed: bool) -> [u64; 4] {
        let dot: i64 = (0..4).map(|index| self.byte(1, index, signed) * self.byte(2, index, signed)).sum();
        one(self.bits(0).wrapping_add_signed(dot))
    }

    /// The width and offset of a bit field, as the first two arguments give them.
    fn field(&self) -> (u64, u64) {
        let offset = self.bits(1) % 32;
        ((self.bits(0) % 32).min(32 - offset), offset)
    }

    fn extract_field(&self, extend: fn(Scalar, u64) -> u64) -> [u64; 4] {
        let (width, offset) = self.field();
        one(if width == 0 { 0 } else { extend(Scalar::Int(width as u8), self.bits(2) >> offset) })
    }
}

fn one(bits: impl Into<u64>) -> [u64; 4] {
    [bits.into(), 0, 0, 0]
}

fn two(first: u64, second: u64) -> [u64; 4] {
    [first, second, 0, 0]
}

fn high_and_low(product: u64) -> [u64; 4] {
    two(product >> 32, product)
}

/// `packed` is the type of the values that `Pack4x8` takes, which follow its mode.
pub(crate) fn function(op: DxilOp, packed: Scalar) -> Option<Function> {
    float_function(op).or_else(|| integer_function(op)).or_else(|| conversion(op, packed))
}

fn float_function(op: DxilOp) -> Option<Function> {
    Some(match op {
        DxilOp::FAbs => |x| x.map(f64::abs),
        DxilOp::Saturate => |x| x.map(|value| if value > 0.0 { value.min(1.0) } else { 0.0 }),
        DxilOp::IsNaN => |x| one(x.number(0).is_nan()),
        DxilOp::IsInf => |x| one(x.number(0).is_infinite()),
        DxilOp::IsFinite => |x| one(x.number(0).is_finite()),
        DxilOp::IsNormal => is_normal,
        DxilOp::Cos => |x| x.map(f64::cos),
        DxilOp::Sin => |x| x.map(f64::sin),
        DxilOp::Tan => |x| x.map(f64::tan),
        DxilOp::Acos => |x| x.map(f64::acos),
        DxilOp::Asin => |x| x.map(f64::asin),
        DxilOp::Atan => |x| x.map(f64::atan),
        DxilOp::Hcos => |x| x.map(f64::cosh),
        DxilOp::Hsin => |x| x.map(f64::sinh),
        DxilOp::Htan => |x| x.map(f64::tanh),
        DxilOp::Exp => |x| x.map(f64::exp2),
        DxilOp::Frc => |x| x.map(|value| value - value.floor()),
        DxilOp::Log => |x| x.map(f64::log2),
        DxilOp::Sqrt => |x| x.map(f64::sqrt),
        DxilOp::Rsqrt => |x| x.map(|value| value.sqrt().recip()),
        DxilOp::RoundNe => |x| x.map(f64::round_ties_even),
        DxilOp::RoundNi => |x| x.map(f64::floor),
        DxilOp::RoundPi => |x| x.map(f64::ceil),
        DxilOp::RoundZ => |x| x.map(f64::trunc),
        DxilOp::FMax => |x| one(x.ty.encode(x.number(0).max(x.number(1)))),
        DxilOp::FMin => |x| one(x.ty.encode(x.number(0).min(x.number(1)))),
        DxilOp::FMad => |x| x.multiply_add(BinaryOp::FMul, BinaryOp::FAdd),
        DxilOp::Fma => |x| x.float(x.number(0).mul_add(x.number(1), x.number(2))),
        DxilOp::Dot2 | DxilOp::Dot3 | DxilOp::Dot4 => |x| x.dot(),
        DxilOp::Dot2AddHalf => |x| {
            let half = |position| Scalar::Half.number(x.bits(position));
            x.float(x.number(0) + half(1) * half(3) + half(2) * half(4))
        },
        _ => return None,
    })
}

fn is_normal(x: &Operands<'_>) -> [u64; 4] {
    let smallest = if x.ty == Scalar::Half { half::f16::MIN_POSITIVE.to_f64() } else { f32::MIN_POSITIVE.into() };
    one(x.number(0).is_finite() && x.number(0).abs() >= smallest)
}

fn integer_function(op: DxilOp) -> Option<Function> {
    Some(match op {
        DxilOp::Bfrev => |x| one(x.bits(0).reverse_bits() >> (u64::BITS - x.ty.bits())),
        DxilOp::Countbits => |x| one(x.bits(0).count_ones()),
        DxilOp::FirstbitLo => |x| one(if x.bits(0) == 0 { NO_BIT } else { x.bits(0).trailing_zeros().into() }),
        DxilOp::FirstbitHi => |x| x.first_high_bit(x.bits(0)),
        DxilOp::FirstbitSHi => |x| x.first_high_bit(x.signed(0).max(!x.signed(0)) as u64),
        DxilOp::IMax => |x| one(x.signed(0).max(x.signed(1)) as u64),
        DxilOp::IMin => |x| one(x.signed(0).min(x.signed(1)) as u64),
        DxilOp::UMax => |x| one(x.bits(0).max(x.bits(1))),
        DxilOp::UMin => |x| one(x.bits(0).min(x.bits(1))),
        DxilOp::IMul => |x| high_and_low(x.signed(0).wrapping_mul(x.signed(1)) as u64),
        DxilOp::UMul => |x| high_and_low(x.bits(0).wrapping_mul(x.bits(1))),
        DxilOp::UDiv => {
            |x| two(x.apply(BinaryOp::UDiv, x.bits(0), x.bits(1)), x.apply(BinaryOp::URem, x.bits(0), x.bits(1)))
        }
        DxilOp::UAddc => |x| {
            let sum = x.bits(0).wrapping_add(x.bits(1));
            two(sum, sum >> 32)
        },
        DxilOp::USubb => |x| two(x.bits(0).wrapping_sub(x.bits(1)), (x.bits(0) < x.bits(1)).into()),
        DxilOp::IMad | DxilOp::UMad => |x| x.multiply_add(BinaryOp::Mul, BinaryOp::Add),
        DxilOp::Msad => |x| {
            let pairs = (0..4).map(|index| (x.byte(0, index, false), x.byte(1, index, false)));
            let distance: u64 = pairs.filter(|pair| pair.0 != 0).map(|pair| pair.0.abs_diff(pair.1)).sum();
            one(x.bits(2).saturating_add(distance).min(u32::MAX.into()))
        },
        DxilOp::Ibfe => |x| x.extract_field(|field, bits| field.signed(bits) as u64),
        DxilOp::Ubfe => |x| x.extract_field(Scalar::wrap),
        DxilOp::Bfi => |x| {
            let (width, offset) = x.field();
            let mask = ((1 << width) - 1) << offset;
            one(x.bits(2) << offset & mask | x.bits(3) & !mask)
        },
        DxilOp::Dot4AddI8Packed => |x| x.packed_dot(true),
        DxilOp::Dot4AddU8Packed => |x| x.packed_dot(false),
        DxilOp::CheckAccessFullyMapped => |x| one(x.bits(0) != 0),
        _ => return None,
    })
}

fn conversion(op: DxilOp, packed: Scalar) -> Option<Function> {
    Some(match op {
        DxilOp::BitcastI16toF16 | DxilOp::BitcastI32toF32 | DxilOp::BitcastI64toF64 => |x| one(x.bits(0)),
        DxilOp::BitcastF16toI16 | DxilOp::BitcastF32toI32 | DxilOp::BitcastF64toI64 => |x| one(x.bits(0)),
        DxilOp::MakeDouble => |x| one(x.bits(0) | x.bits(1) << 32),
        DxilOp::SplitDouble => |x| two(x.bits(0), x.bits(0) >> 32),
        DxilOp::LegacyF32ToF16 => |x| x.convert(CastOp::FpTrunc, Scalar::Half),
        DxilOp::LegacyF16ToF32 => |x| one(cast(CastOp::FpExt, Scalar::Half, Scalar::Float, x.bits(0))),
        DxilOp::LegacyDoubleToFloat => |x| x.convert(CastOp::FpTrunc, Scalar::Float),
        DxilOp::LegacyDoubleToSInt32 => |x| x.convert(CastOp::FpToSi, Scalar::I32),
        DxilOp::LegacyDoubleToUInt32 => |x| x.convert(CastOp::FpToUi, Scalar::I32),
        DxilOp::Unpack4x8 => |x| array::from_fn(|index| x.byte(1, index, x.bits(0) != 0) as u64),
        DxilOp::Pack4x8 if packed == Scalar::I32 => |x| pack(x, Scalar::I32),
        DxilOp::Pack4x8 => |x| pack(x, Scalar::Int(16)),
        _ => return None,
    })
}

fn pack(x: &Operands<'_>, ty: Scalar) -> [u64; 4] {
    const CLAMP_UNSIGNED: u64 = 1;
    const CLAMP_SIGNED: u64 = 2;
    let (low, high) = match x.bits(0) {
        CLAMP_UNSIGNED => (0, u8::MAX.into()),
        CLAMP_SIGNED => (i8::MIN.into(), i8::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    };
    one(u32::from_le_bytes(array::from_fn(|index| ty.signed(x.bits(index + 1)).clamp(low, high) as u8)))
}
