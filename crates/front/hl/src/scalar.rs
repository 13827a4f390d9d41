//! Scalar types.

use hlslc_number::{Format, NumberType, ScalarClass};

pub type Number = hlslc_number::Number<Scalar>;

/// The type of one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Scalar {
    Bool,
    Int16,
    Uint16,
    Int32,
    Uint32,
    Int64,
    Uint64,
    Float16,
    Float32,
    Float64,
    /// `half` without native 16-bit types: a `float` under another name. With them, `half` is [`Scalar::Float16`].
    Half,
    /// The minimum-precision types exist only without native 16-bit types.
    Min12Int,
    Min16Int,
    Min16Uint,
    Min10Float,
    Min16Float,
    Int8Packed,
    Uint8Packed,
    /// An unsuffixed integer. Semantic analysis gives every expression that is evaluated at run time a real type.
    LiteralInt,
    /// An unsuffixed float, likewise.
    LiteralFloat,
}

/// Each scalar with its name, class and width in a register, in the order of the enum.
const SCALARS: [(Scalar, &str, ScalarClass, u8); Scalar::COUNT] = {
    use ScalarClass::{Bool, Float, Signed, Unsigned};
    [
        (Scalar::Bool, "bool", Bool, 1),
        (Scalar::Int16, "int16_t", Signed, 16),
        (Scalar::Uint16, "uint16_t", Unsigned, 16),
        (Scalar::Int32, "int", Signed, 32),
        (Scalar::Uint32, "uint", Unsigned, 32),
        (Scalar::Int64, "int64_t", Signed, 64),
        (Scalar::Uint64, "uint64_t", Unsigned, 64),
        (Scalar::Float16, "half", Float, 16),
        (Scalar::Float32, "float", Float, 32),
        (Scalar::Float64, "double", Float, 64),
        (Scalar::Half, "half", Float, 32),
        (Scalar::Min12Int, "min12int", Signed, 16),
        (Scalar::Min16Int, "min16int", Signed, 16),
        (Scalar::Min16Uint, "min16uint", Unsigned, 16),
        (Scalar::Min10Float, "min10float", Float, 16),
        (Scalar::Min16Float, "min16float", Float, 16),
        (Scalar::Int8Packed, "int8_t4_packed", Unsigned, 32),
        (Scalar::Uint8Packed, "uint8_t4_packed", Unsigned, 32),
        (Scalar::LiteralInt, "literal int", Signed, 64),
        (Scalar::LiteralFloat, "literal float", Float, 64),
    ]
};

impl Scalar {
    pub const COUNT: usize = 20;

    pub(crate) const fn from_index(index: usize) -> Scalar {
        SCALARS[index].0
    }

    pub fn name(self) -> &'static str {
        SCALARS[self as usize].1
    }

    pub fn class(self) -> ScalarClass {
        SCALARS[self as usize].2
    }

    /// The width in a register: 1 for `bool`, 16 for the minimum-precision types.
    pub fn bits(self) -> u32 {
        SCALARS[self as usize].3.into()
    }

    /// The size in a buffer, where `bool` and the minimum-precision types take four bytes.
    pub fn buffer_bytes(self) -> u32 {
        if self == Scalar::Bool || self.is_min_precision() { 4 } else { self.bits() / 8 }
    }

    pub fn is_float(self) -> bool {
        self.class() == ScalarClass::Float
    }

    pub fn is_integer(self) -> bool {
        matches!(self.class(), ScalarClass::Signed | ScalarClass::Unsigned)
    }

    pub fn is_signed(self) -> bool {
        self.class() == ScalarClass::Signed
    }

    pub fn is_min_precision(self) -> bool {
        (Scalar::Min12Int..=Scalar::Min16Float).contains(&self)
    }

    pub fn is_literal(self) -> bool {
        matches!(self, Scalar::LiteralInt | Scalar::LiteralFloat)
    }
}

impl NumberType for Scalar {
    const BOOL: Self = Scalar::Bool;
    const LITERAL: Self = Scalar::LiteralInt;

    #[inline]
    fn format(self) -> Format {
        Format { class: self.class(), bits: self.bits() }
    }
}
