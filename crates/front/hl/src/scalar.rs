//! Scalar types.

use hlslc_number::ScalarClass::{Bool, Float, Signed, Unsigned};
use hlslc_number::{Format, NumberType, ScalarClass};

pub type Number = hlslc_number::Number<Scalar>;

hlslc_spec::table! {
    /// The type of one number. Its row has its name, its class, its width in a register and its precedence.
    Scalar: (&'static str, ScalarClass, u8, u8) {
        Bool => ("bool", Bool, 1, 0),
        Int16 => ("int16_t", Signed, 16, 4),
        Uint16 => ("uint16_t", Unsigned, 16, 4),
        Int32 => ("int", Signed, 32, 5),
        Uint32 => ("uint", Unsigned, 32, 5),
        Int64 => ("int64_t", Signed, 64, 6),
        Uint64 => ("uint64_t", Unsigned, 64, 6),
        Float16 => ("half", Float, 16, 10),
        Float32 => ("float", Float, 32, 11),
        Float64 => ("double", Float, 64, 12),
        /// `half` without native 16-bit types: a `float` under another name. With them, `half` is [`Scalar::Float16`].
        Half => ("half", Float, 32, 10),
        /// The minimum-precision types exist only without native 16-bit types.
        Min12Int => ("min12int", Signed, 16, 2),
        Min16Int => ("min16int", Signed, 16, 3),
        Min16Uint => ("min16uint", Unsigned, 16, 3),
        Min10Float => ("min10float", Float, 16, 8),
        Min16Float => ("min16float", Float, 16, 9),
        Int8Packed => ("int8_t4_packed", Unsigned, 32, 5),
        Uint8Packed => ("uint8_t4_packed", Unsigned, 32, 5),
        /// An unsuffixed integer. Semantic analysis gives every expression that is evaluated at run time a real type.
        LiteralInt => ("literal int", Signed, 64, 1),
        /// An unsuffixed float, likewise.
        LiteralFloat => ("literal float", Float, 64, 7),
    }
}

impl Scalar {
    pub const COUNT: usize = Self::ALL.len();

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn class(self) -> ScalarClass {
        self.row().1
    }

    /// The width in a register: 1 for `bool`, 16 for the minimum-precision types.
    pub fn bits(self) -> u32 {
        self.row().2.into()
    }

    /// Of two different scalars, the higher decides the width of the result and whether it is a float.
    pub fn precedence(self) -> u8 {
        self.row().3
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
