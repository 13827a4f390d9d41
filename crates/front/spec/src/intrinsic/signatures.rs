//! The vocabulary of signatures, and those that rows of the table share or have no room for.

use super::pattern::{Element, Length, Pattern, Receiver, Repeat, Scalars, Signature};
use crate::object::ObjectKind::{self, *};

const fn shared(scalars: Scalars) -> Pattern {
    Pattern::of(Element::Shared(scalars))
}

pub const fn own(scalars: Scalars) -> Pattern {
    Pattern::of(Element::Own(scalars))
}

/// Lists signatures, each as `[result](required, ...; optional, ...) on Receiver`. A function has no receiver.
macro_rules! signatures {
    ($([$result:expr] ($($required:expr),* $(; $($optional:expr),+)?) $(on $receiver:ident $(($kinds:expr))?)?),+ $(,)?) => {
        &const { [$(
            Signature::new([$(Receiver::$receiver $(($kinds))?,)? Receiver::None][0], $result, &const { [$($required),*] })
                $(.then(&const { [$($optional),+] }))?
        ),+] }
    };
}

pub const L: Length = Length::Variable(0);
pub const M: Length = Length::Variable(1);
const N: Length = Length::Variable(2);

pub const VOID: Pattern = Pattern::of(Element::Void);
pub const BOOL: Pattern = own(Scalars::Bool);
pub const INT: Pattern = own(Scalars::Int);
pub const UINT: Pattern = own(Scalars::Uint);
pub const FLOAT: Pattern = own(Scalars::Float);

pub const REAL: Pattern = shared(Scalars::ShortFloats);
pub const NUMBER: Pattern = shared(Scalars::Numbers);
pub const REAL_VECTOR: Pattern = REAL.vector(L);
pub const REALS: Pattern = REAL.any_layout();
const FLOATS: Pattern = shared(Scalars::Floats).any_layout();
pub const NUMBERS: Pattern = NUMBER.any_layout();
pub const INTEGERS: Pattern = shared(Scalars::Integers).any_layout();
const UNSIGNED: Pattern = shared(Scalars::OnlyUnsigned).any_layout();
pub const DOUBLES: Pattern = shared(Scalars::OnlyDouble).any_layout();
pub const VALUES: Pattern = shared(Scalars::All).any_layout();
pub const BOOLS: Pattern = BOOL.any_layout();
pub const UINTS: Pattern = UINT.any_layout();
pub const BITS_16: Pattern = own(Scalars::Only16Bits).any_layout();
pub const BITS_32: Pattern = own(Scalars::Only32Bits).any_layout();
pub const STRUCT: Pattern = Pattern::of(Element::AnyStruct);
pub const SCENE: Pattern = Pattern::of(Element::Object(RaytracingAccelerationStructure));
pub const RAY: Pattern = Pattern::of(Element::RayDesc);
pub const FLOAT_3X4: Pattern = FLOAT.matrix(Length::Fixed(3), Length::Fixed(4));
pub const FLOAT_4X3: Pattern = FLOAT.matrix(Length::Fixed(4), Length::Fixed(3));
pub const LANE_MASK: Pattern = UINT.times(4);

type Signatures = &'static [Signature];

// Functions.
pub const REAL_UNARY: Signatures = signatures![[REALS](REALS)];
pub const REAL_BINARY: Signatures = signatures![[REALS](REALS, REALS)];
pub const REAL_TERNARY: Signatures = signatures![[REALS](REALS, REALS, REALS)];
pub const REAL_TEST: Signatures = signatures![[BOOLS](own(Scalars::ShortFloats).any_layout())];
pub const FLOAT_UNARY: Signatures = signatures![[FLOATS](FLOATS)];
pub const NUMBER_UNARY: Signatures = signatures![[NUMBERS](NUMBERS)];
pub const NUMBER_BINARY: Signatures = signatures![[NUMBERS](NUMBERS, NUMBERS)];
pub const NUMBER_TERNARY: Signatures = signatures![[NUMBERS](NUMBERS, NUMBERS, NUMBERS)];
pub const NUMBER_AT: Signatures = signatures![[NUMBERS](NUMBERS, UINT)];
pub const UNSIGNED_UNARY: Signatures = signatures![[UNSIGNED](UNSIGNED)];
pub const VALUE_UNARY: Signatures = signatures![[VALUES](VALUES)];
pub const BIT_QUERY: Signatures = signatures![[UINTS](own(Scalars::Integers).any_layout())];

pub const REDUCE: Signatures = signatures![[BOOL](own(Scalars::All).any_layout())];
pub const LOGICAL: Signatures = signatures![[BOOLS](BOOLS, BOOLS)];
const ANY_SAMPLER: Pattern = Pattern::of(Element::AnySampler);
pub const SELECT: Signatures =
    signatures![[VALUES](BOOLS, VALUES, VALUES), [ANY_SAMPLER](BOOL, ANY_SAMPLER, ANY_SAMPLER)];

pub const MUL: Signatures = signatures![
    [NUMBER](NUMBER, NUMBER),
    [NUMBER.vector(L)](NUMBER, NUMBER.vector(L)),
    [NUMBER.matrix(L, M)](NUMBER, NUMBER.matrix(L, M)),
    [NUMBER.vector(L)](NUMBER.vector(L), NUMBER),
    [NUMBER](NUMBER.vector(L), NUMBER.vector(L)),
    [NUMBER.vector(M)](NUMBER.vector(L), NUMBER.matrix(L, M)),
    [NUMBER.matrix(L, M)](NUMBER.matrix(L, M), NUMBER),
    [NUMBER.vector(L)](NUMBER.matrix(L, M), NUMBER.vector(M)),
    [NUMBER.matrix(L, N)](NUMBER.matrix(L, M), NUMBER.matrix(M, N)),
];

pub const AS_UINT: Signatures =
    signatures![[UINTS](BITS_32), [VOID](own(Scalars::Double).any_layout(), UINTS.out(), UINTS.out())];

pub const PACKED_INTS: Pattern = own(Scalars::Int8Packed);
pub const PACKED_UINTS: Pattern = own(Scalars::Uint8Packed);
pub const CLAMP_INTS: Signatures = signatures![[PACKED_INTS](own(Scalars::OnlySigned16Or32).times(4))];
pub const CLAMP_UINTS: Signatures = signatures![[PACKED_UINTS](own(Scalars::OnlySigned16Or32).times(4))];

pub const SCOPED_BARRIER: Signatures = signatures![
    [VOID](UINT, UINT),
    [VOID](Pattern::of(Element::AnyUav), UINT),
    [VOID](Pattern::of(Element::AnyRecords), UINT),
];

pub const VOTE: Signatures = signatures![[BOOL](BOOL)];
pub const COUNT_VOTES: Signatures = signatures![[UINT](BOOL)];
pub const MASKED_INTEGERS: Signatures = signatures![[INTEGERS](INTEGERS, LANE_MASK)];
pub const MASKED_NUMBERS: Signatures = signatures![[NUMBERS](NUMBERS, LANE_MASK)];

const PLACE_32: Pattern = own(Scalars::OnlyIntegers32).reference();
const PLACE_64: Pattern = own(Scalars::OnlyIntegers64).reference();
pub const FLOAT_PLACE: Pattern = own(Scalars::OnlyFloat).reference();
pub const ATOMIC: Signatures =
    signatures![[VOID](PLACE_64, UINT_64; ANY_64.out()), [VOID](PLACE_32, UINT; ANY_32.out())];
pub const ATOMIC_EXTREME: Signatures =
    signatures![[VOID](PLACE_64, ANY_64; ANY_64.out()), [VOID](PLACE_32, ANY_32; ANY_32.out())];
pub const EXCHANGE: Signatures = signatures![
    [VOID](PLACE_64, ANY_64, ANY_64.out()),
    [VOID](FLOAT_PLACE, FLOAT, FLOAT.out()),
    [VOID](PLACE_32, UINT, ANY_32.out()),
];
pub const COMPARE_STORE: Signatures = signatures![[VOID](PLACE_64, UINT_64, UINT_64), [VOID](PLACE_32, UINT, UINT)];
pub const COMPARE_EXCHANGE: Signatures =
    signatures![[VOID](PLACE_64, UINT_64, UINT_64, ANY_64.out()), [VOID](PLACE_32, UINT, UINT, ANY_32.out())];
pub const COMPARE_EXCHANGE_FLOAT: Signatures = signatures![[VOID](FLOAT_PLACE, FLOAT, FLOAT, FLOAT.out())];

pub const ONE: Pattern = FLOAT.times(1);
const TWO: Pattern = FLOAT.times(2);
pub const TRIANGLE_FACTORS: Signatures =
    signatures![[VOID](FLOAT.times(3), ONE, FLOAT.times(3).out(), ONE.out(), ONE.out())];
pub const QUAD_FACTORS: Signatures =
    signatures![[VOID](FLOAT.times(4), ONE, FLOAT.times(4).out(), TWO.out(), TWO.out())];
pub const QUAD_2D_FACTORS: Signatures =
    signatures![[VOID](FLOAT.times(4), TWO, FLOAT.times(4).out(), TWO.out(), TWO.out())];

const UINT_64: Pattern = own(Scalars::Uint64);
const ANY_32: Pattern = own(Scalars::Integers32);
const ANY_64: Pattern = own(Scalars::Integers64);

pub const HIT: Pattern = Pattern::of(Element::Object(HitObject));

const QUERY: Pattern = Pattern::of(Element::AnyRayQuery);
pub const REORDER: Signatures = signatures![[VOID](HIT), [VOID](UINT, UINT), [VOID](HIT, UINT, UINT)];
pub const FROM_QUERY: Signatures = signatures![[HIT](QUERY), [HIT](QUERY, UINT, STRUCT)];

// Methods.
pub const CONTENTS: Pattern = Pattern::of(Element::Contents);
pub const CHOSEN: Pattern = Pattern::of(Element::TemplateArgument);
pub const SAMPLER: Pattern = Pattern::of(Element::Object(SamplerState));
pub const COMPARER: Pattern = Pattern::of(Element::Object(SamplerComparisonState));
pub const LOCATION: Pattern = FLOAT.vector(Length::Coordinates(0));
const POSITION: Pattern = INT.vector(Length::Coordinates(0));
const GRADIENT: Pattern = FLOAT.vector(Length::Dimensions);
pub const OFFSET: Pattern = INT.vector(Length::Dimensions).repeated(Repeat::IfOffsets);
pub const STATUS: Pattern = own(Scalars::OnlyUnsigned).out();
pub const GATHERED: Pattern = Pattern::of(Element::TexelScalar).times(4);

pub const SUBPASS_LOAD: Signatures = signatures![
    [CONTENTS]() on OneOf(&[SubpassInput]),
    [CONTENTS](INT) on OneOf(&[SubpassInputMS]),
];
pub const SAMPLE_GRADIENT: Signatures =
    signatures![[CONTENTS](SAMPLER, LOCATION, GRADIENT, GRADIENT; OFFSET, FLOAT, STATUS) on Sampled];
pub const SAMPLE_COMPARE_GRADIENT: Signatures =
    signatures![[FLOAT](COMPARER, LOCATION, FLOAT, GRADIENT, GRADIENT; OFFSET, FLOAT, STATUS) on Compared];
pub const LEVEL_OF_DETAIL: Signatures =
    signatures![[FLOAT](SAMPLER, GRADIENT) on Sampled, [FLOAT](COMPARER, GRADIENT) on Compared];
pub const GATHER_CHANNEL: Signatures = signatures![
    [GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on Gathered,
    [GATHERED](SAMPLER, LOCATION, OFFSET, OFFSET, OFFSET, OFFSET; STATUS) on GatheredWithOffsets,
];
pub const GATHER_COMPARE_CHANNEL: Signatures = signatures![
    [GATHERED](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Gathered,
    [GATHERED](COMPARER, LOCATION, FLOAT, OFFSET, OFFSET, OFFSET, OFFSET; STATUS) on GatheredWithOffsets,
];

pub const PAIRED: Pattern = Pattern::of(Element::PairedTexture);
pub const FEEDBACK_GRADIENT: Signatures =
    signatures![[VOID](PAIRED, SAMPLER, LOCATION, GRADIENT, GRADIENT; FLOAT) on Feedback];

const UINT_SIZE: Pattern = shared(Scalars::OnlyUnsigned).out();
const FLOAT_SIZE: Pattern = REAL.out();
const UINT_SIZES: Pattern = UINT_SIZE.repeated(Repeat::PerSize);
const FLOAT_SIZES: Pattern = FLOAT_SIZE.repeated(Repeat::PerSize);
pub const GET_DIMENSIONS: Signatures = signatures![
    [VOID](UINT, UINT_SIZES, UINT_SIZE) on Sampled,
    [VOID](UINT, FLOAT_SIZES, FLOAT_SIZE) on Sampled,
    [VOID](UINT_SIZES) on SingleSampled,
    [VOID](FLOAT_SIZES) on SingleSampled,
    [VOID](UINT_SIZES, UINT_SIZE) on Multisampled,
    [VOID](FLOAT_SIZES, FLOAT_SIZE) on Multisampled,
    [VOID](UINT_SIZE) on Unstructured,
    [VOID](STATUS, STATUS) on Structured,
];

pub const LOAD: Signatures = signatures![
    [CONTENTS](INT.vector(Length::Coordinates(1)); OFFSET, STATUS) on Mipped,
    [CONTENTS](POSITION, INT; OFFSET, STATUS) on ReadOnlyMultisampled,
    [CONTENTS](POSITION, INT; STATUS) on WritableMultisampled,
    [CONTENTS](POSITION; STATUS) on ReadByCoordinates,
    [CONTENTS](INT; STATUS) on ReadByIndex,
    [CHOSEN](UINT; STATUS) on Raw,
];

pub const RAW_ATOMIC: Signatures = signatures![[VOID](UINT, UINT; UINT.out()) on WritableRaw];
pub const RAW_ATOMIC_64: Signatures = signatures![[VOID](UINT, UINT_64; ANY_64.out()) on WritableRaw];
pub const RAW_EXTREME: Signatures = signatures![[VOID](UINT, ANY_32; UINT.out()) on WritableRaw];
pub const RAW_EXTREME_64: Signatures = signatures![[VOID](UINT, ANY_64; ANY_64.out()) on WritableRaw];
pub const RAW_EXCHANGE: Signatures = signatures![[VOID](UINT, UINT, UINT.out()) on WritableRaw];
pub const RAW_EXCHANGE_64: Signatures = signatures![[VOID](UINT, ANY_64, ANY_64.out()) on WritableRaw];
pub const RAW_EXCHANGE_FLOAT: Signatures = signatures![[VOID](UINT, FLOAT, FLOAT.out()) on WritableRaw];
pub const RAW_STORE_IF: Signatures = signatures![[VOID](UINT, UINT, UINT) on WritableRaw];
pub const RAW_STORE_IF_64: Signatures = signatures![[VOID](UINT, UINT_64, UINT_64) on WritableRaw];
pub const RAW_STORE_IF_FLOAT: Signatures = signatures![[VOID](UINT, FLOAT, FLOAT) on WritableRaw];
pub const RAW_EXCHANGE_IF: Signatures = signatures![[VOID](UINT, UINT, UINT, UINT.out()) on WritableRaw];
pub const RAW_EXCHANGE_IF_64: Signatures = signatures![[VOID](UINT, UINT_64, UINT_64, ANY_64.out()) on WritableRaw];

const COUNTED_INPUTS: &[ObjectKind] = &[GroupNodeInputRecords, RWGroupNodeInputRecords, EmptyNodeInput];
const GROUP_RECORDS: Pattern = Pattern::of(Element::Records(GroupNodeOutputRecords));
const THREAD_RECORDS: Pattern = Pattern::of(Element::Records(ThreadNodeOutputRecords));
pub const COUNT_RECORDS: Signatures = signatures![[UINT]() on OneOf(COUNTED_INPUTS)];
pub const FINISH_SHARING: Signatures = signatures![[BOOL]() on OneOf(&[RWDispatchNodeInputRecord])];
pub const GET_GROUP_RECORDS: Signatures = signatures![[GROUP_RECORDS](UINT) on OneOf(&[NodeOutput])];
pub const GET_THREAD_RECORDS: Signatures = signatures![[THREAD_RECORDS](UINT) on OneOf(&[NodeOutput])];
pub const TEST_OUTPUT: Signatures = signatures![[BOOL]() on OneOf(&[NodeOutput, EmptyNodeOutput])];
pub const INCREMENT_OUTPUT: Signatures = signatures![[VOID](UINT) on OneOf(&[EmptyNodeOutput])];
pub const COMPLETE_OUTPUT: Signatures =
    signatures![[VOID]() on OneOf(&[GroupNodeOutputRecords, ThreadNodeOutputRecords])];
