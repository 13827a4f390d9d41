//! The signatures that rows of the table share, and the vocabulary that they are written in.

use super::pattern::{Element, Length, Pattern, Receiver, Repeat, Scalars, Signature};
use crate::object::ObjectKind;

const fn shared(scalars: Scalars) -> Pattern {
    Pattern::of(Element::Shared(scalars))
}

const fn own(scalars: Scalars) -> Pattern {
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

const L: Length = Length::Variable(0);
const M: Length = Length::Variable(1);
const N: Length = Length::Variable(2);

const VOID: Pattern = Pattern::of(Element::Void);
const BOOL: Pattern = own(Scalars::Bool);
const INT: Pattern = own(Scalars::Int);
const UINT: Pattern = own(Scalars::Uint);
const FLOAT: Pattern = own(Scalars::Float);

const REAL: Pattern = shared(Scalars::ShortFloats);
const NUMBER: Pattern = shared(Scalars::Numbers);
const REAL_VECTOR: Pattern = REAL.vector(L);
const REALS: Pattern = REAL.any_layout();
const FLOATS: Pattern = shared(Scalars::Floats).any_layout();
const NUMBERS: Pattern = NUMBER.any_layout();
const INTEGERS: Pattern = shared(Scalars::Integers).any_layout();
const UNSIGNED: Pattern = shared(Scalars::OnlyUnsigned).any_layout();
const DOUBLES: Pattern = shared(Scalars::OnlyDouble).any_layout();
const VALUES: Pattern = shared(Scalars::All).any_layout();
const BOOLS: Pattern = BOOL.any_layout();
const UINTS: Pattern = UINT.any_layout();
const BITS_16: Pattern = own(Scalars::Only16Bits).any_layout();
const BITS_32: Pattern = own(Scalars::Only32Bits).any_layout();
const STRUCT: Pattern = Pattern::of(Element::AnyStruct);
const SCENE: Pattern = Pattern::of(Element::Object(ObjectKind::RaytracingAccelerationStructure));
const RAY: Pattern = Pattern::of(Element::RayDesc);
const FLOAT_3X4: Pattern = FLOAT.matrix(Length::Fixed(3), Length::Fixed(4));
const FLOAT_4X3: Pattern = FLOAT.matrix(Length::Fixed(4), Length::Fixed(3));
const LANE_MASK: Pattern = UINT.times(4);

type Signatures = &'static [Signature];

pub mod functions {
    use super::*;

    pub const ACTION: Signatures = signatures![[VOID]()];
    pub const GET_BOOL: Signatures = signatures![[BOOL]()];
    pub const GET_UINT: Signatures = signatures![[UINT]()];

    pub const REAL_UNARY: Signatures = signatures![[REALS](REALS)];
    pub const REAL_BINARY: Signatures = signatures![[REALS](REALS, REALS)];
    pub const REAL_TERNARY: Signatures = signatures![[REALS](REALS, REALS, REALS)];
    pub const REAL_TEST: Signatures = signatures![[BOOLS](own(Scalars::ShortFloats).any_layout())];
    pub const FLOAT_UNARY: Signatures = signatures![[FLOATS](FLOATS)];
    pub const NUMBER_UNARY: Signatures = signatures![[NUMBERS](NUMBERS)];
    pub const NUMBER_BINARY: Signatures = signatures![[NUMBERS](NUMBERS, NUMBERS)];
    pub const NUMBER_TERNARY: Signatures = signatures![[NUMBERS](NUMBERS, NUMBERS, NUMBERS)];
    pub const NUMBER_AT: Signatures = signatures![[NUMBERS](NUMBERS, UINT)];
    pub const INTEGER_UNARY: Signatures = signatures![[INTEGERS](INTEGERS)];
    pub const UNSIGNED_UNARY: Signatures = signatures![[UNSIGNED](UNSIGNED)];
    pub const VALUE_UNARY: Signatures = signatures![[VALUES](VALUES)];
    pub const VALUE_AT: Signatures = signatures![[VALUES](VALUES, UINT)];
    pub const BIT_QUERY: Signatures = signatures![[UINTS](own(Scalars::Integers).any_layout())];
    pub const FMA: Signatures = signatures![[DOUBLES](DOUBLES, DOUBLES, DOUBLES)];
    pub const SIGN: Signatures = signatures![[INT.any_layout()](own(Scalars::Numbers).any_layout())];
    pub const FREXP: Signatures = signatures![[FLOAT.any_layout()](FLOAT.any_layout(), FLOAT.any_layout().out())];
    pub const MODF: Signatures = signatures![[REALS](REALS, REALS.out())];
    pub const SINCOS: Signatures = signatures![[VOID](REALS, REALS.out(), REALS.out())];
    pub const CLIP: Signatures = signatures![[VOID](FLOAT.any_layout())];

    pub const REDUCE: Signatures = signatures![[BOOL](own(Scalars::All).any_layout())];
    pub const LOGICAL: Signatures = signatures![[BOOLS](BOOLS, BOOLS)];
    const ANY_SAMPLER: Pattern = Pattern::of(Element::AnySampler);
    pub const SELECT: Signatures =
        signatures![[VALUES](BOOLS, VALUES, VALUES), [ANY_SAMPLER](BOOL, ANY_SAMPLER, ANY_SAMPLER)];

    pub const LENGTH: Signatures = signatures![[REAL](REAL_VECTOR)];
    pub const DISTANCE: Signatures = signatures![[REAL](REAL_VECTOR, REAL_VECTOR)];
    pub const NORMALIZE: Signatures = signatures![[REAL_VECTOR](REAL_VECTOR)];
    pub const REFLECT: Signatures = signatures![[REAL_VECTOR](REAL_VECTOR, REAL_VECTOR)];
    pub const REFRACT: Signatures = signatures![[REAL_VECTOR](REAL_VECTOR, REAL_VECTOR, REAL)];
    pub const FACE_FORWARD: Signatures = signatures![[REAL_VECTOR](REAL_VECTOR, REAL_VECTOR, REAL_VECTOR)];
    pub const CROSS: Signatures = signatures![[REAL.times(3)](REAL.times(3), REAL.times(3))];
    pub const DOT: Signatures = signatures![[NUMBER](NUMBER.vector(L), NUMBER.vector(L))];
    pub const DST: Signatures = signatures![[NUMBER.times(4)](NUMBER.times(4), NUMBER.times(4))];
    pub const LIT: Signatures = signatures![[REAL.times(4)](REAL, REAL, REAL)];
    pub const DETERMINANT: Signatures = signatures![[REAL](REAL.matrix(L, L))];
    pub const TRANSPOSE: Signatures = signatures![[VALUES.matrix(M, L)](VALUES.matrix(L, M))];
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

    pub const AS_FLOAT: Signatures = signatures![[FLOAT.any_layout()](BITS_32)];
    pub const AS_INT: Signatures = signatures![[INT.any_layout()](BITS_32)];
    pub const AS_UINT: Signatures =
        signatures![[UINTS](BITS_32), [VOID](own(Scalars::Double).any_layout(), UINTS.out(), UINTS.out())];
    pub const AS_DOUBLE: Signatures = signatures![[own(Scalars::Double).any_layout()](UINTS, UINTS)];
    pub const AS_FLOAT_16: Signatures = signatures![[own(Scalars::Half).any_layout()](BITS_16)];
    pub const AS_INT_16: Signatures = signatures![[own(Scalars::Int16).any_layout()](BITS_16)];
    pub const AS_UINT_16: Signatures = signatures![[own(Scalars::Uint16).any_layout()](BITS_16)];
    pub const WIDEN_HALF: Signatures = signatures![[FLOAT.any_layout()](UINTS)];
    pub const NARROW_FLOAT: Signatures = signatures![[UINTS](FLOAT.any_layout())];
    pub const COLOR_TO_BYTES: Signatures = signatures![[INT.times(4)](FLOAT.times(4))];
    pub const ADD_UINT_64: Signatures = signatures![[UINT.vector(L)](UINT.vector(L), UINT.vector(L))];
    pub const MSAD: Signatures = signatures![[UINT.times(4)](UINT, UINT.times(2), UINT.times(4))];
    pub const DOT_HALVES: Signatures =
        signatures![[FLOAT](own(Scalars::Half).times(2), own(Scalars::Half).times(2), FLOAT)];
    pub const DOT_INT_8: Signatures = signatures![[INT](UINT, UINT, INT)];
    pub const DOT_UINT_8: Signatures = signatures![[UINT](UINT, UINT, UINT)];

    const PACKED_INTS: Pattern = own(Scalars::Int8Packed);
    const PACKED_UINTS: Pattern = own(Scalars::Uint8Packed);
    pub const PACK_INTS: Signatures = signatures![[PACKED_INTS](own(Scalars::Integers16Or32).times(4))];
    pub const PACK_UINTS: Signatures = signatures![[PACKED_UINTS](own(Scalars::Integers16Or32).times(4))];
    pub const CLAMP_INTS: Signatures = signatures![[PACKED_INTS](own(Scalars::OnlySigned16Or32).times(4))];
    pub const CLAMP_UINTS: Signatures = signatures![[PACKED_UINTS](own(Scalars::OnlySigned16Or32).times(4))];
    pub const UNPACK_INT_16: Signatures = signatures![[own(Scalars::Int16).times(4)](PACKED_INTS)];
    pub const UNPACK_UINT_16: Signatures = signatures![[own(Scalars::Uint16).times(4)](PACKED_UINTS)];
    pub const UNPACK_INT: Signatures = signatures![[INT.times(4)](PACKED_INTS)];
    pub const UNPACK_UINT: Signatures = signatures![[UINT.times(4)](PACKED_UINTS)];

    pub const SNAPPED: Signatures = signatures![[NUMBERS](NUMBERS, INT.times(2))];
    pub const SAMPLE_POSITION: Signatures = signatures![[FLOAT.times(2)](INT)];
    pub const CHECK_STATUS: Signatures = signatures![[BOOL](own(Scalars::OnlyUnsigned))];
    pub const SET_MESH_COUNTS: Signatures = signatures![[VOID](UINT, UINT)];
    pub const DISPATCH_MESH: Signatures = signatures![[VOID](UINT, UINT, UINT, STRUCT.reference())];

    pub const SCOPED_BARRIER: Signatures = signatures![
        [VOID](UINT, UINT),
        [VOID](Pattern::of(Element::AnyUav), UINT),
        [VOID](Pattern::of(Element::AnyRecords), UINT),
    ];

    pub const TRACE_RAY: Signatures = signatures![[VOID](SCENE, UINT, UINT, UINT, UINT, UINT, RAY, STRUCT.reference())];
    pub const CALL_SHADER: Signatures = signatures![[VOID](UINT, STRUCT.reference())];
    pub const REPORT_HIT: Signatures = signatures![[BOOL](FLOAT, UINT, STRUCT)];
    pub const GET_UINT_3: Signatures = signatures![[UINT.times(3)]()];
    pub const GET_FLOAT: Signatures = signatures![[FLOAT]()];
    pub const GET_FLOAT_3: Signatures = signatures![[FLOAT.times(3)]()];
    pub const GET_3X4: Signatures = signatures![[FLOAT_3X4]()];
    pub const GET_4X3: Signatures = signatures![[FLOAT_4X3]()];

    pub const VOTE: Signatures = signatures![[BOOL](BOOL)];
    pub const COUNT_VOTES: Signatures = signatures![[UINT](BOOL)];
    pub const BALLOT: Signatures = signatures![[LANE_MASK](BOOL)];
    pub const ALL_EQUAL: Signatures = signatures![[BOOLS](own(Scalars::All).any_layout())];
    pub const MATCH: Signatures = signatures![[LANE_MASK](own(Scalars::Numbers).any_layout())];
    pub const MASKED_INTEGERS: Signatures = signatures![[INTEGERS](INTEGERS, LANE_MASK)];
    pub const MASKED_NUMBERS: Signatures = signatures![[NUMBERS](NUMBERS, LANE_MASK)];
    pub const MASKED_COUNT: Signatures = signatures![[UINT](BOOL, LANE_MASK)];

    const PLACE_32: Pattern = own(Scalars::OnlyIntegers32).reference();
    const PLACE_64: Pattern = own(Scalars::OnlyIntegers64).reference();
    const FLOAT_PLACE: Pattern = own(Scalars::OnlyFloat).reference();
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
    pub const COMPARE_STORE_FLOAT: Signatures = signatures![[VOID](FLOAT_PLACE, FLOAT, FLOAT)];
    pub const COMPARE_EXCHANGE_FLOAT: Signatures = signatures![[VOID](FLOAT_PLACE, FLOAT, FLOAT, FLOAT.out())];

    const ONE: Pattern = FLOAT.times(1);
    const TWO: Pattern = FLOAT.times(2);
    pub const ISOLINE_FACTORS: Signatures = signatures![[VOID](ONE, ONE, ONE.out(), ONE.out())];
    pub const TRIANGLE_FACTORS: Signatures =
        signatures![[VOID](FLOAT.times(3), ONE, FLOAT.times(3).out(), ONE.out(), ONE.out())];
    pub const QUAD_FACTORS: Signatures =
        signatures![[VOID](FLOAT.times(4), ONE, FLOAT.times(4).out(), TWO.out(), TWO.out())];
    pub const QUAD_2D_FACTORS: Signatures =
        signatures![[VOID](FLOAT.times(4), TWO, FLOAT.times(4).out(), TWO.out(), TWO.out())];
}

const UINT_64: Pattern = own(Scalars::Uint64);
const ANY_32: Pattern = own(Scalars::Integers32);
const ANY_64: Pattern = own(Scalars::Integers64);

const HIT: Pattern = Pattern::of(Element::Object(ObjectKind::HitObject));

pub mod reordering {
    use super::*;

    const QUERY: Pattern = Pattern::of(Element::AnyRayQuery);
    pub const REORDER: Signatures = signatures![[VOID](HIT), [VOID](UINT, UINT), [VOID](HIT, UINT, UINT)];
    pub const MAKE_NOP: Signatures = signatures![[HIT]()];
    pub const MAKE_MISS: Signatures = signatures![[HIT](UINT, UINT, RAY)];
    pub const FROM_QUERY: Signatures = signatures![[HIT](QUERY), [HIT](QUERY, UINT, STRUCT)];
    pub const TRACE: Signatures = signatures![[HIT](SCENE, UINT, UINT, UINT, UINT, UINT, RAY, STRUCT.reference())];
    pub const INVOKE: Signatures = signatures![[VOID](HIT, STRUCT.reference())];
}

pub mod methods {
    use super::*;
    use crate::object::ObjectKind::*;

    const CONTENTS: Pattern = Pattern::of(Element::Contents);
    const CHOSEN: Pattern = Pattern::of(Element::TemplateArgument);
    const SAMPLER: Pattern = Pattern::of(Element::Object(ObjectKind::SamplerState));
    const COMPARER: Pattern = Pattern::of(Element::Object(ObjectKind::SamplerComparisonState));
    const LOCATION: Pattern = FLOAT.vector(Length::Coordinates(0));
    const POSITION: Pattern = INT.vector(Length::Coordinates(0));
    const GRADIENT: Pattern = FLOAT.vector(Length::Dimensions);
    const OFFSET: Pattern = INT.vector(Length::Dimensions).repeated(Repeat::IfOffsets);
    const STATUS: Pattern = own(Scalars::OnlyUnsigned).out();
    const GATHERED: Pattern = Pattern::of(Element::TexelScalar).times(4);

    pub const SUBPASS_LOAD: Signatures = signatures![
        [CONTENTS]() on OneOf(&[ObjectKind::SubpassInput]),
        [CONTENTS](INT) on OneOf(&[ObjectKind::SubpassInputMS]),
    ];
    pub const SAMPLE: Signatures = signatures![[CONTENTS](SAMPLER, LOCATION; OFFSET, FLOAT, STATUS) on Sampled];
    pub const SAMPLE_BIAS: Signatures =
        signatures![[CONTENTS](SAMPLER, LOCATION, FLOAT; OFFSET, FLOAT, STATUS) on Sampled];
    pub const SAMPLE_LEVEL: Signatures = signatures![[CONTENTS](SAMPLER, LOCATION, FLOAT; OFFSET, STATUS) on Sampled];
    pub const SAMPLE_GRADIENT: Signatures =
        signatures![[CONTENTS](SAMPLER, LOCATION, GRADIENT, GRADIENT; OFFSET, FLOAT, STATUS) on Sampled];
    pub const SAMPLE_COMPARE: Signatures =
        signatures![[FLOAT](COMPARER, LOCATION, FLOAT; OFFSET, FLOAT, STATUS) on Compared];
    pub const SAMPLE_COMPARE_ZERO: Signatures =
        signatures![[FLOAT](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Compared];
    pub const SAMPLE_COMPARE_BIAS: Signatures =
        signatures![[FLOAT](COMPARER, LOCATION, FLOAT, FLOAT; OFFSET, FLOAT, STATUS) on Compared];
    pub const SAMPLE_COMPARE_LEVEL: Signatures =
        signatures![[FLOAT](COMPARER, LOCATION, FLOAT, FLOAT; OFFSET, STATUS) on Compared];
    pub const SAMPLE_COMPARE_GRADIENT: Signatures =
        signatures![[FLOAT](COMPARER, LOCATION, FLOAT, GRADIENT, GRADIENT; OFFSET, FLOAT, STATUS) on Compared];
    pub const LEVEL_OF_DETAIL: Signatures =
        signatures![[FLOAT](SAMPLER, GRADIENT) on Sampled, [FLOAT](COMPARER, GRADIENT) on Compared];
    pub const GATHER: Signatures = signatures![[GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on Gathered];
    pub const GATHER_RAW: Signatures =
        signatures![[GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on GatheredWithOffsets];
    pub const GATHER_CHANNEL: Signatures = signatures![
        [GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on Gathered,
        [GATHERED](SAMPLER, LOCATION, OFFSET, OFFSET, OFFSET, OFFSET; STATUS) on GatheredWithOffsets,
    ];
    pub const GATHER_COMPARE: Signatures =
        signatures![[GATHERED](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Gathered];
    pub const GATHER_COMPARE_CHANNEL: Signatures = signatures![
        [GATHERED](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Gathered,
        [GATHERED](COMPARER, LOCATION, FLOAT, OFFSET, OFFSET, OFFSET, OFFSET; STATUS) on GatheredWithOffsets,
    ];
    pub const GET_SAMPLE_POSITION: Signatures = signatures![[FLOAT.times(2)](INT) on Multisampled];

    const PAIRED: Pattern = Pattern::of(Element::PairedTexture);
    pub const FEEDBACK: Signatures = signatures![[VOID](PAIRED, SAMPLER, LOCATION; FLOAT) on Feedback];
    pub const FEEDBACK_BIAS: Signatures = signatures![[VOID](PAIRED, SAMPLER, LOCATION, FLOAT; FLOAT) on Feedback];
    pub const FEEDBACK_LEVEL: Signatures = signatures![[VOID](PAIRED, SAMPLER, LOCATION, FLOAT) on Feedback];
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
    pub const LOAD_2: Signatures = signatures![[UINT.times(2)](UINT; STATUS) on Raw];
    pub const LOAD_3: Signatures = signatures![[UINT.times(3)](UINT; STATUS) on Raw];
    pub const LOAD_4: Signatures = signatures![[UINT.times(4)](UINT; STATUS) on Raw];
    pub const STORE: Signatures = signatures![[VOID](UINT, CHOSEN) on WritableRaw];
    pub const STORE_2: Signatures = signatures![[VOID](UINT, UINT.times(2)) on WritableRaw];
    pub const STORE_3: Signatures = signatures![[VOID](UINT, UINT.times(3)) on WritableRaw];
    pub const STORE_4: Signatures = signatures![[VOID](UINT, UINT.times(4)) on WritableRaw];
    pub const COUNTER: Signatures = signatures![[UINT]() on Counted];
    pub const APPEND: Signatures = signatures![[VOID](CONTENTS) on Appendable];
    pub const CONSUME: Signatures = signatures![[CONTENTS]() on Consumable];
    pub const RESTART_STRIP: Signatures = signatures![[VOID]() on Stream];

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
    pub const RAW_EXCHANGE_IF_FLOAT: Signatures = signatures![[VOID](UINT, FLOAT, FLOAT, FLOAT.out()) on WritableRaw];

    pub const HIT_BOOL: Signatures = signatures![[BOOL]() on Hit];
    pub const HIT_UINT: Signatures = signatures![[UINT]() on Hit];
    pub const HIT_FLOAT: Signatures = signatures![[FLOAT]() on Hit];
    pub const HIT_FLOAT_3: Signatures = signatures![[FLOAT.times(3)]() on Hit];
    pub const HIT_3X4: Signatures = signatures![[FLOAT_3X4]() on Hit];
    pub const HIT_4X3: Signatures = signatures![[FLOAT_4X3]() on Hit];
    pub const HIT_ATTRIBUTES: Signatures = signatures![[VOID](STRUCT.out()) on Hit];
    pub const HIT_SET_INDEX: Signatures = signatures![[VOID](UINT) on Hit];
    pub const HIT_CONSTANT: Signatures = signatures![[UINT](UINT) on Hit];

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

    pub const TRACE: Signatures = signatures![[VOID](SCENE, UINT, UINT, RAY) on Query];
    pub const QUERY_ACTION: Signatures = signatures![[VOID]() on Query];
    pub const QUERY_COMMIT: Signatures = signatures![[VOID](FLOAT) on Query];
    pub const QUERY_BOOL: Signatures = signatures![[BOOL]() on Query];
    pub const QUERY_UINT: Signatures = signatures![[UINT]() on Query];
    pub const QUERY_FLOAT: Signatures = signatures![[FLOAT]() on Query];
    pub const QUERY_FLOAT_2: Signatures = signatures![[FLOAT.times(2)]() on Query];
    pub const QUERY_FLOAT_3: Signatures = signatures![[FLOAT.times(3)]() on Query];
    pub const QUERY_3X4: Signatures = signatures![[FLOAT_3X4]() on Query];
    pub const QUERY_4X3: Signatures = signatures![[FLOAT_4X3]() on Query];
}
