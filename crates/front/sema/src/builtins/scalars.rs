//! Which scalar type an argument takes for a parameter that allows a set of them.

use hlslc_hl::{ExprId, Scalar, TypeId};
use hlslc_spec::intrinsic::pattern::Scalars;

use crate::Checker;

/// The members of `set`. Other types convert to the first.
pub(crate) fn members(set: Scalars) -> &'static [Scalar] {
    use Scalar::*;
    const ALL: [Scalar; Scalar::COUNT] = [
        Float32,
        Half,
        Float16,
        Min16Float,
        Min10Float,
        LiteralFloat,
        Float64,
        Int32,
        Uint32,
        Int16,
        Uint16,
        Int64,
        Uint64,
        LiteralInt,
        Min12Int,
        Min16Int,
        Min16Uint,
        Bool,
        Int8Packed,
        Uint8Packed,
    ];
    const SHORT_FLOATS_END: usize = 6;
    const FLOATS_END: usize = 7;
    const INTEGERS_END: usize = 14;
    const NUMBERS_END: usize = 17;
    match set {
        Scalars::Bool => &[Bool],
        Scalars::Int => &[Int32],
        Scalars::Uint => &[Uint32],
        Scalars::Int16 => &[Int16],
        Scalars::Uint16 => &[Uint16],
        Scalars::Uint64 => &[Uint64],
        Scalars::Half => &[Float16],
        Scalars::Float | Scalars::OnlyFloat => &[Float32, Half],
        Scalars::Double | Scalars::OnlyDouble => &[Float64],
        Scalars::Int8Packed => &[Int8Packed],
        Scalars::Uint8Packed => &[Uint8Packed],
        Scalars::ShortFloats => &ALL[..SHORT_FLOATS_END],
        Scalars::Floats => &ALL[..FLOATS_END],
        Scalars::Integers => &ALL[FLOATS_END..INTEGERS_END],
        Scalars::Integers32 | Scalars::OnlyIntegers32 => &[Int32, Uint32],
        Scalars::Integers64 | Scalars::OnlyIntegers64 => &[Int64, Uint64],
        Scalars::Integers16Or32 => &[Int32, Uint32, Int16, Uint16],
        Scalars::Numbers => &ALL[..NUMBERS_END],
        Scalars::All => &ALL,
        Scalars::OnlyUnsigned => &[Uint32, Uint64],
        Scalars::OnlySigned16Or32 => &[Int32, Int16],
        Scalars::Only16Bits => &[Float16, Int16, Uint16],
        Scalars::Only32Bits => &[Float32, Half, Int32, Uint32],
    }
}

/// Whether an argument of type `scalar` may be passed for a parameter that allows `set`.
pub(super) fn admits(set: Scalars, scalar: Scalar) -> bool {
    !set.is_strict() || scalar.is_literal() || members(set).contains(&scalar)
}

impl Checker<'_> {
    /// The member of `set` that a value of type `scalar` is passed as.
    pub(super) fn member_for(&self, set: Scalars, scalar: Scalar) -> Option<Scalar> {
        let members = members(set);
        if members.contains(&scalar) {
            Some(scalar)
        } else if set.is_strict() {
            let alike = members.iter().copied().filter(|member| member.is_float() == scalar.is_float());
            alike.min_by_key(|member| scalar.is_literal() || member.bits() != scalar.bits())
        } else {
            Some(self.first_member(set))
        }
    }

    /// Whether `ty` is an enum that is an `int` for a parameter that allows `set`, with no number beside it. DXC takes
    /// the set's first member. If that is a float it keeps the sign, so here an enum that needs all 32 bits is unsigned.
    pub(super) fn passes_as_int(&self, ty: TypeId, set: Scalars) -> bool {
        self.acts_as_int(ty)
            && !set.is_strict()
            && (!self.first_member(set).is_float() || !self.has_top_bit_enumerator(ty))
    }

    pub(super) fn first_member(&self, set: Scalars) -> Scalar {
        match members(set)[0] {
            scalar if self.options.native_16bit => scalar,
            Scalar::Float16 => Scalar::Min16Float,
            Scalar::Int16 => Scalar::Min16Int,
            Scalar::Uint16 => Scalar::Min16Uint,
            scalar => scalar,
        }
    }

    /// The type that `argument`, of type `scalar`, has when nothing else decides it.
    pub(super) fn concrete_scalar(&self, argument: ExprId, scalar: Scalar) -> Scalar {
        match scalar {
            Scalar::LiteralFloat => Scalar::Float32,
            Scalar::LiteralInt => self.spelled_scalar(argument),
            concrete => concrete,
        }
    }
}
