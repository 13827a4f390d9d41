//! The functions of scalars that every target has, and that intrinsics are built from.

/// A name that starts with `F`, `I` or `U` is for floats, signed or unsigned integers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Math {
    Abs,
    Saturate,
    IsNan,
    IsInfinite,
    IsFinite,
    IsNormal,
    Cos,
    Sin,
    Tan,
    Acos,
    Asin,
    Atan,
    Cosh,
    Sinh,
    Tanh,
    Exp2,
    Log2,
    Frac,
    Sqrt,
    Rsqrt,
    /// Ties go to the even number.
    Round,
    Floor,
    Ceil,
    Trunc,
    /// Of a number and a NaN it gives the number, as does [`Math::FMin`].
    FMax,
    FMin,
    IMax,
    IMin,
    UMax,
    UMin,
    /// `a * b + c`, fused or not.
    FMad,
    IMad,
    UMad,
    Fma,
    /// Takes the components of one vector, and then those of the other.
    Dot2,
    Dot3,
    Dot4,
    ReverseBits,
    /// Gives 32 bits for an operand of any width, as the next three do.
    CountBits,
    /// All bits are set if there is none.
    LowestBit,
    /// Counted from the top. All bits are set if there is none.
    HighestBit,
    /// The highest that differs from the sign, counted likewise.
    HighestSignedBit,
    /// From the low 16 bits of a word.
    HalfToFloat,
    FloatToHalf,
    /// From the low word and the high one.
    MakeDouble,
}
