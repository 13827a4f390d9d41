//! One row per intrinsic.
//!
//! A row gives the high-level opcode (and after `|`, the one for unsigned integers), the variant (and its name in
//! HLSL, where that differs), the effect, its signature (or the name of a shared or longer list) and the recipe.

use super::pattern::{Receiver, Scalars, Signature};
use super::recipe::FactorDomain::{Isoline, Quad, Quad2D, Triangle};
use super::recipe::FactorReduction::{Average, Max, Min};
use super::recipe::Recipe::*;
use super::recipe::barrier::{DEVICE_MEMORY, GROUP_MEMORY, SYNC_GROUP};
use super::recipe::{AtomicOp, BitReduction, MaskedReduction, PackMode, QuadDirection, Reduction};
use super::signatures::*;
use super::{Effect, Row};
use crate::Math;
use crate::node::Granularity::{Group, Thread};

macro_rules! intrinsics {
    ($($(#[$doc:meta])* $lookup:ident {
        $($opcode:literal $(| $unsigned:literal)? $variant:ident $($name:literal)?:
            $effect:ident, $($shared:ident)? $([$result:expr] $parameters:tt $(on $receiver:ident)?)? => $recipe:expr;)*
    })*; unnamed {
        $($(#[$unnamed_doc:meta])* $unnamed_opcode:literal $unnamed:ident $unnamed_name:literal:
            $unnamed_effect:ident;)*
    }) => {
        /// An intrinsic function or method. The discriminants are the high-level opcodes of DXC 1.9.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub enum Intrinsic {
            $($($variant = $opcode,)*)*
            $($(#[$unnamed_doc])* $unnamed = $unnamed_opcode,)*
        }

        impl Intrinsic {
            /// All that source code can name.
            pub const NAMED: &[Intrinsic] = &[$($(Intrinsic::$variant,)*)*];

            $($(#[$doc])*
            pub fn $lookup(name: &str) -> Option<Intrinsic> {
                match name {
                    $(intrinsics!(@name $variant $($name)?) => Some(Intrinsic::$variant),)*
                    _ => None,
                }
            })*

            pub(super) const fn row(self) -> &'static Row {
                match self {
                    $($(Intrinsic::$variant => &const { Row {
                        name: intrinsics!(@name $variant $($name)?),
                        unsigned_opcode: [$(Some($unsigned),)? None][0],
                        effect: Effect::$effect,
                        signatures: $($shared)? $(signatures![[$result] $parameters $(on $receiver)?])?,
                        recipe: $recipe,
                    } },)*)*
                    $(Intrinsic::$unnamed => &const { unnamed($unnamed_name, Effect::$unnamed_effect) },)*
                }
            }
        }
    };
    (@name $variant:ident) => { stringify!($variant) };
    (@name $variant:ident $name:literal) => { $name };
}

const fn unnamed(name: &'static str, effect: Effect) -> Row {
    Row { name, unsigned_opcode: None, effect, signatures: &[], recipe: Special }
}

intrinsics! {
    /// The free function called `name`.
    function {
        103 | 347 Abs "abs": Pure, NUMBER_UNARY => Formula;
        104 Acos "acos": Pure, REAL_UNARY => Each(Math::Acos);
        111 Asin "asin": Pure, REAL_UNARY => Each(Math::Asin);
        116 Atan "atan": Pure, REAL_UNARY => Each(Math::Atan);
        117 Atan2 "atan2": Pure, REAL_BINARY => Formula;
        118 Ceil "ceil": Pure, REAL_UNARY => Each(Math::Ceil);
        119 | 348 Clamp "clamp": Pure, NUMBER_TERNARY => Formula;
        121 Cos "cos": Pure, REAL_UNARY => Each(Math::Cos);
        122 Cosh "cosh": Pure, REAL_UNARY => Each(Math::Cosh);
        131 Degrees "degrees": Pure, REAL_UNARY => Formula;
        139 Exp "exp": Pure, REAL_UNARY => Formula;
        140 Exp2 "exp2": Pure, REAL_UNARY => Each(Math::Exp2);
        146 Floor "floor": Pure, REAL_UNARY => Each(Math::Floor);
        147 Fma "fma": Pure, [DOUBLES](DOUBLES, DOUBLES, DOUBLES) => Each(Math::Fma);
        148 Fmod "fmod": Pure, REAL_BINARY => Formula;
        149 Frac "frac": Pure, REAL_UNARY => Each(Math::Frac);
        150 Frexp "frexp": Any, [FLOAT.any_layout()](FLOAT.any_layout(), FLOAT.any_layout().out()) => Formula;
        152 IsFinite "isfinite": Pure, REAL_TEST => Formula;
        153 IsInf "isinf": Pure, REAL_TEST => Formula;
        154 IsNan "isnan": Pure, REAL_TEST => Formula;
        394 IsNormal "isnormal": Pure, REAL_TEST => Formula;
        155 Ldexp "ldexp": Pure, REAL_BINARY => Formula;
        157 Lerp "lerp": Pure, REAL_TERNARY => Formula;
        159 Log "log": Pure, REAL_UNARY => Formula;
        160 Log10 "log10": Pure, REAL_UNARY => Formula;
        161 Log2 "log2": Pure, REAL_UNARY => Each(Math::Log2);
        162 | 351 Mad "mad": Pure, NUMBER_TERNARY => EachByClass(Math::FMad, Math::IMad, Math::UMad);
        163 | 352 Max "max": Pure, NUMBER_BINARY => EachByClass(Math::FMax, Math::IMax, Math::UMax);
        164 | 353 Min "min": Pure, NUMBER_BINARY => EachByClass(Math::FMin, Math::IMin, Math::UMin);
        165 Modf "modf": Any, [REALS](REALS, REALS.out()) => Formula;
        174 Pow "pow": Pure, REAL_BINARY => Formula;
        176 Radians "radians": Pure, REAL_UNARY => Formula;
        177 Rcp "rcp": Pure, FLOAT_UNARY => Formula;
        181 Round "round": Pure, REAL_UNARY => Formula;
        182 Rsqrt "rsqrt": Pure, REAL_UNARY => Each(Math::Rsqrt);
        183 Saturate "saturate": Pure, FLOAT_UNARY => Each(Math::Saturate);
        185 | 355 Sign "sign": Pure, [INT.any_layout()](own(Scalars::Numbers).any_layout()) => Formula;
        186 Sin "sin": Pure, REAL_UNARY => Each(Math::Sin);
        187 SinCos "sincos": Any, [VOID](REALS, REALS.out(), REALS.out()) => Formula;
        188 Sinh "sinh": Pure, REAL_UNARY => Each(Math::Sinh);
        189 SmoothStep "smoothstep": Pure, REAL_TERNARY => Formula;
        191 Sqrt "sqrt": Pure, REAL_UNARY => Each(Math::Sqrt);
        192 Step "step": Pure, REAL_BINARY => Formula;
        193 Tan "tan": Pure, REAL_UNARY => Each(Math::Tan);
        194 Tanh "tanh": Pure, REAL_UNARY => Each(Math::Tanh);
        216 Trunc "trunc": Pure, REAL_UNARY => Each(Math::Trunc);

        105 All "all": Pure, REDUCE => Geometry;
        107 Any "any": Pure, REDUCE => Geometry;
        106 And "and": Pure, LOGICAL => Formula;
        169 Or "or": Pure, LOGICAL => Formula;
        184 Select "select": Pure, SELECT => Formula;

        124 Cross "cross": Pure, [REAL.times(3)](REAL.times(3), REAL.times(3)) => Geometry;
        132 Determinant "determinant": Pure, [REAL](REAL.matrix(L, L)) => Geometry;
        133 Distance "distance": Pure, [REAL](REAL_VECTOR, REAL_VECTOR) => Geometry;
        134 | 349 Dot "dot": Pure, [NUMBER](NUMBER.vector(L), NUMBER.vector(L)) => Geometry;
        138 Dst "dst": Pure, [NUMBER.times(4)](NUMBER.times(4), NUMBER.times(4)) => Geometry;
        143 FaceForward "faceforward": Pure, [REAL_VECTOR](REAL_VECTOR, REAL_VECTOR, REAL_VECTOR) => Geometry;
        156 Length "length": Pure, [REAL](REAL_VECTOR) => Geometry;
        158 Lit "lit": Pure, [REAL.times(4)](REAL, REAL, REAL) => Geometry;
        167 | 354 Mul "mul": Pure, MUL => Geometry;
        168 Normalize "normalize": Pure, [REAL_VECTOR](REAL_VECTOR) => Geometry;
        178 Reflect "reflect": Pure, [REAL_VECTOR](REAL_VECTOR, REAL_VECTOR) => Geometry;
        179 Refract "refract": Pure, [REAL_VECTOR](REAL_VECTOR, REAL_VECTOR, REAL) => Geometry;
        215 Transpose "transpose": Pure, [VALUES.matrix(M, L)](VALUES.matrix(L, M)) => Geometry;

        108 AsDouble "asdouble": Pure, [own(Scalars::Double).any_layout()](UINTS, UINTS) => Each(Math::MakeDouble);
        109 AsFloat "asfloat": Pure, [FLOAT.any_layout()](BITS_32) => Reinterpret;
        110 AsFloat16 "asfloat16": Pure, [own(Scalars::Half).any_layout()](BITS_16) => Reinterpret;
        112 AsInt "asint": Pure, [INT.any_layout()](BITS_32) => Reinterpret;
        113 AsInt16 "asint16": Pure, [own(Scalars::Int16).any_layout()](BITS_16) => Reinterpret;
        114 AsUint "asuint": Pure, AS_UINT => Reinterpret;
        115 AsUint16 "asuint16": Pure, [own(Scalars::Uint16).any_layout()](BITS_16) => Reinterpret;
        141 F16ToF32 "f16tof32": Pure, [FLOAT.any_layout()](UINTS) => Each(Math::HalfToFloat);
        142 F32ToF16 "f32tof16": Pure, [UINTS](FLOAT.any_layout()) => Each(Math::FloatToHalf);
        9 D3dColorToUbyte4 "D3DCOLORtoUBYTE4": Pure, [INT.times(4)](FLOAT.times(4)) => Bits;
        1 AddUint64: Pure, [UINT.vector(L)](UINT.vector(L), UINT.vector(L)) => Bits;
        123 CountBits "countbits": Pure, BIT_QUERY => Each(Math::CountBits);
        144 | 350 FirstBitHigh "firstbithigh": Pure, BIT_QUERY => Formula;
        145 FirstBitLow "firstbitlow": Pure, BIT_QUERY => Each(Math::LowestBit);
        180 ReverseBits "reversebits": Pure, [INTEGERS](INTEGERS) => Each(Math::ReverseBits);
        166 Msad4 "msad4": Pure, [UINT.times(4)](UINT, UINT.times(2), UINT.times(4)) => Bits;
        135 Dot2Add "dot2add": Pure, [FLOAT](own(Scalars::Half).times(2), own(Scalars::Half).times(2), FLOAT) => Bits;
        136 Dot4AddI8Packed "dot4add_i8packed": Pure, [INT](UINT, UINT, INT) => Bits;
        137 Dot4AddU8Packed "dot4add_u8packed": Pure, [UINT](UINT, UINT, UINT) => Bits;
        170 PackClampS8 "pack_clamp_s8": Pure, CLAMP_INTS => Pack(PackMode::ClampSigned);
        171 PackClampU8 "pack_clamp_u8": Pure, CLAMP_UINTS => Pack(PackMode::ClampUnsigned);
        172 PackS8 "pack_s8": Pure, [PACKED_INTS](own(Scalars::Integers16Or32).times(4)) => Pack(PackMode::Truncate);
        173 PackU8 "pack_u8": Pure, [PACKED_UINTS](own(Scalars::Integers16Or32).times(4)) => Pack(PackMode::Truncate);
        217 UnpackS8S16 "unpack_s8s16": Pure, [own(Scalars::Int16).times(4)](PACKED_INTS) => Unpack { signed: true };
        218 UnpackS8S32 "unpack_s8s32": Pure, [INT.times(4)](PACKED_INTS) => Unpack { signed: true };
        219 UnpackU8U16 "unpack_u8u16": Pure, [own(Scalars::Uint16).times(4)](PACKED_UINTS) => Unpack { signed: false };
        220 UnpackU8U32 "unpack_u8u32": Pure, [UINT.times(4)](PACKED_UINTS) => Unpack { signed: false };

        120 Clip "clip": Any, [VOID](FLOAT.any_layout()) => Special;
        125 Ddx "ddx": Pure, REAL_UNARY => Derivative;
        126 DdxCoarse "ddx_coarse": Pure, REAL_UNARY => Derivative;
        127 DdxFine "ddx_fine": Pure, REAL_UNARY => Derivative;
        128 Ddy "ddy": Pure, REAL_UNARY => Derivative;
        129 DdyCoarse "ddy_coarse": Pure, REAL_UNARY => Derivative;
        130 DdyFine "ddy_fine": Pure, REAL_UNARY => Derivative;
        151 Fwidth "fwidth": Pure, REAL_UNARY => Derivative;
        15 EvaluateAttributeAtSample: Pure, NUMBER_AT => Evaluate;
        16 EvaluateAttributeCentroid: Pure, NUMBER_UNARY => Evaluate;
        17 EvaluateAttributeSnapped: Pure, [NUMBERS](NUMBERS, INT.times(2)) => Evaluate;
        19 GetAttributeAtVertex: Pure, NUMBER_AT => Evaluate;
        21 GetRenderTargetSampleCount: Pure, [UINT]() => Whole;
        22 GetRenderTargetSamplePosition: Pure, [FLOAT.times(2)](INT) => Whole;
        40 IsHelperLane: Reads, [BOOL]() => Special;
        7 CheckAccessFullyMapped: Pure, [BOOL](own(Scalars::OnlyUnsigned)) => Special;
        41 NonUniformResourceIndex: Pure, VALUE_UNARY => Special;
        68 SetMeshOutputCounts: Any, [VOID](UINT, UINT) => Special;
        12 DispatchMesh: Any, [VOID](UINT, UINT, UINT, STRUCT.reference()) => Special;

        2 AllMemoryBarrier: Barrier, [VOID]() => Barrier(DEVICE_MEMORY | GROUP_MEMORY);
        3 AllMemoryBarrierWithGroupSync: Barrier, [VOID]() => Barrier(DEVICE_MEMORY | GROUP_MEMORY | SYNC_GROUP);
        10 DeviceMemoryBarrier: Barrier, [VOID]() => Barrier(DEVICE_MEMORY);
        11 DeviceMemoryBarrierWithGroupSync: Barrier, [VOID]() => Barrier(DEVICE_MEMORY | SYNC_GROUP);
        23 GroupMemoryBarrier: Barrier, [VOID]() => Barrier(GROUP_MEMORY);
        24 GroupMemoryBarrierWithGroupSync: Barrier, [VOID]() => Barrier(GROUP_MEMORY | SYNC_GROUP);
        29 InterlockedAdd: Any, ATOMIC => Atomic(AtomicOp::Add);
        30 InterlockedAnd: Any, ATOMIC => Atomic(AtomicOp::And);
        38 InterlockedOr: Any, ATOMIC => Atomic(AtomicOp::Or);
        39 InterlockedXor: Any, ATOMIC => Atomic(AtomicOp::Xor);
        36 | 337 InterlockedMax: Any, ATOMIC_EXTREME => Atomic(AtomicOp::Max);
        37 | 338 InterlockedMin: Any, ATOMIC_EXTREME => Atomic(AtomicOp::Min);
        35 InterlockedExchange: Any, EXCHANGE => Atomic(AtomicOp::Exchange);
        31 InterlockedCompareExchange: Any, COMPARE_EXCHANGE => CompareExchange;
        32 InterlockedCompareExchangeFloatBitwise: Any, COMPARE_EXCHANGE_FLOAT => CompareExchange;
        33 InterlockedCompareStore: Any, COMPARE_STORE => CompareExchange;
        34 InterlockedCompareStoreFloatBitwise: Any, [VOID](FLOAT_PLACE, FLOAT, FLOAT) => CompareExchange;

        84 WaveIsFirstLane: Wave, [BOOL]() => Whole;
        82 WaveGetLaneCount: Pure, [UINT]() => Whole;
        83 WaveGetLaneIndex: Reads, [UINT]() => Whole;
        70 WaveActiveAllEqual: Wave, [BOOLS](own(Scalars::All).any_layout()) => Lanes;
        71 WaveActiveAllTrue: Wave, VOTE => Whole;
        72 WaveActiveAnyTrue: Wave, VOTE => Whole;
        73 WaveActiveBallot: Wave, [LANE_MASK](BOOL) => Whole;
        77 WaveActiveCountBits: Wave, COUNT_VOTES => Whole;
        74 WaveActiveBitAnd: Wave, UNSIGNED_UNARY => WaveBits(BitReduction::And);
        75 WaveActiveBitOr: Wave, UNSIGNED_UNARY => WaveBits(BitReduction::Or);
        76 WaveActiveBitXor: Wave, UNSIGNED_UNARY => WaveBits(BitReduction::Xor);
        78 | 339 WaveActiveMax: Wave, NUMBER_UNARY => WaveActive(Reduction::Max);
        79 | 340 WaveActiveMin: Wave, NUMBER_UNARY => WaveActive(Reduction::Min);
        80 | 341 WaveActiveProduct: Wave, NUMBER_UNARY => WaveActive(Reduction::Product);
        81 | 342 WaveActiveSum: Wave, NUMBER_UNARY => WaveActive(Reduction::Sum);
        92 WavePrefixCountBits: Wave, COUNT_VOTES => Whole;
        93 | 345 WavePrefixProduct: Wave, NUMBER_UNARY => WavePrefix(Reduction::Product);
        94 | 346 WavePrefixSum: Wave, NUMBER_UNARY => WavePrefix(Reduction::Sum);
        85 WaveMatch: Wave, [LANE_MASK](own(Scalars::Numbers).any_layout()) => WaveMatch;
        86 WaveMultiPrefixBitAnd: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::And);
        87 WaveMultiPrefixBitOr: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::Or);
        88 WaveMultiPrefixBitXor: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::Xor);
        89 WaveMultiPrefixCountBits: Wave, [UINT](BOOL, LANE_MASK) => Whole;
        90 | 343 WaveMultiPrefixProduct: Wave, MASKED_NUMBERS => WaveMultiPrefix(MaskedReduction::Product);
        91 | 344 WaveMultiPrefixSum: Wave, MASKED_NUMBERS => WaveMultiPrefix(MaskedReduction::Sum);
        95 WaveReadLaneAt: Any, [VALUES](VALUES, UINT) => Lanes;
        96 WaveReadLaneFirst: Wave, VALUE_UNARY => Lanes;
        58 QuadAll: Any, VOTE => QuadVote { all: true };
        59 QuadAny: Any, VOTE => QuadVote { all: false };
        60 QuadReadAcrossDiagonal: Any, NUMBER_UNARY => QuadSwap(QuadDirection::Diagonal);
        61 QuadReadAcrossX: Any, NUMBER_UNARY => QuadSwap(QuadDirection::X);
        62 QuadReadAcrossY: Any, NUMBER_UNARY => QuadSwap(QuadDirection::Y);
        63 QuadReadLaneAt: Any, NUMBER_AT => Lanes;

        51 ProcessIsolineTessFactors: Any, [VOID](ONE, ONE, ONE.out(), ONE.out()) => TessFactors(Isoline, Average);
        55 ProcessTriTessFactorsAvg: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Average);
        56 ProcessTriTessFactorsMax: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Max);
        57 ProcessTriTessFactorsMin: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Min);
        52 ProcessQuadTessFactorsAvg: Any, QUAD_FACTORS => TessFactors(Quad, Average);
        53 ProcessQuadTessFactorsMax: Any, QUAD_FACTORS => TessFactors(Quad, Max);
        54 ProcessQuadTessFactorsMin: Any, QUAD_FACTORS => TessFactors(Quad, Min);
        48 Process2DQuadTessFactorsAvg: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Average);
        49 Process2DQuadTessFactorsMax: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Max);
        50 Process2DQuadTessFactorsMin: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Min);

        0 AcceptHitAndEndSearch: Any, [VOID]() => Exit;
        26 IgnoreHit: Any, [VOID]() => Exit;
        6 CallShader: Any, [VOID](UINT, STRUCT.reference()) => Invoke;
        67 ReportHit: Any, [BOOL](FLOAT, UINT, STRUCT) => Invoke;
        69 TraceRay: Any, [VOID](SCENE, UINT, UINT, UINT, UINT, UINT, RAY, STRUCT.reference()) => Invoke;
        13 DispatchRaysDimensions: Pure, [UINT.times(3)]() => RayState;
        14 DispatchRaysIndex: Pure, [UINT.times(3)]() => RayState;
        18 GeometryIndex: Pure, [UINT]() => RayState;
        25 HitKind: Pure, [UINT]() => RayState;
        27 InstanceID: Pure, [UINT]() => RayState;
        28 InstanceIndex: Pure, [UINT]() => RayState;
        47 PrimitiveIndex: Pure, [UINT]() => RayState;
        64 RayFlags: Pure, [UINT]() => RayState;
        65 RayTCurrent: Pure, [FLOAT]() => RayState;
        66 RayTMin: Pure, [FLOAT]() => RayState;
        42 ObjectRayDirection: Pure, [FLOAT.times(3)]() => RayState;
        43 ObjectRayOrigin: Pure, [FLOAT.times(3)]() => RayState;
        97 WorldRayDirection: Pure, [FLOAT.times(3)]() => RayState;
        98 WorldRayOrigin: Pure, [FLOAT.times(3)]() => RayState;
        44 ObjectToWorld: Pure, [FLOAT_3X4]() => RayState;
        45 ObjectToWorld3x4: Pure, [FLOAT_3X4]() => RayState;
        46 ObjectToWorld4x3: Pure, [FLOAT_4X3]() => RayState;
        99 WorldToObject: Pure, [FLOAT_3X4]() => RayState;
        100 WorldToObject3x4: Pure, [FLOAT_3X4]() => RayState;
        101 WorldToObject4x3: Pure, [FLOAT_4X3]() => RayState;
        5 Barrier: Barrier, SCOPED_BARRIER => ScopedBarrier;
        20 GetRemainingRecursionLevels: Any, [UINT]() => Whole;
    }

    /// The function of the namespace `dx` called `name`.
    dx_function {
        359 MaybeReorderThread: Any, REORDER => Reordering;
    }

    /// The static method of `dx::HitObject` called `name`.
    hit_object_function {
        358 MakeNop: Any, [HIT]() => Whole;
        387 MakeMiss: Any, [HIT](UINT, UINT, RAY) => Whole;
        363 FromRayQuery: Any, FROM_QUERY => Reordering;
        389 TraceHit "TraceRay": Any, [HIT](SCENE, UINT, UINT, UINT, UINT, UINT, RAY, STRUCT.reference()) => Invoke;
        382 InvokeHit "Invoke": Any, [VOID](HIT, STRUCT.reference()) => Invoke;
    }

    /// The method called `name`, of whichever objects have one.
    method {
        900 SubpassLoad: Reads, SUBPASS_LOAD => Special;
        232 Sample: Any, [CONTENTS](SAMPLER, LOCATION; OFFSET, FLOAT, STATUS) on Sampled => Sample;
        233 SampleBias: Any, [CONTENTS](SAMPLER, LOCATION, FLOAT; OFFSET, FLOAT, STATUS) on Sampled => Sample;
        234 SampleCmp: Any, [FLOAT](COMPARER, LOCATION, FLOAT; OFFSET, FLOAT, STATUS) on Compared => Sample;
        238 SampleCmpLevelZero: Any, [FLOAT](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Compared => Sample;
        235 SampleCmpBias: Any, [FLOAT](COMPARER, LOCATION, FLOAT, FLOAT; OFFSET, FLOAT, STATUS) on Compared => Sample;
        236 SampleCmpGrad: Any, SAMPLE_COMPARE_GRADIENT => Sample;
        237 SampleCmpLevel: Any, [FLOAT](COMPARER, LOCATION, FLOAT, FLOAT; OFFSET, STATUS) on Compared => Sample;
        239 SampleGrad: Any, SAMPLE_GRADIENT => Sample;
        240 SampleLevel: Any, [CONTENTS](SAMPLER, LOCATION, FLOAT; OFFSET, STATUS) on Sampled => Sample;
        241 Gather: Any, [GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on Gathered => Gather(0);
        251 GatherRed: Any, GATHER_CHANNEL => Gather(0);
        249 GatherGreen: Any, GATHER_CHANNEL => Gather(1);
        243 GatherBlue: Any, GATHER_CHANNEL => Gather(2);
        242 GatherAlpha: Any, GATHER_CHANNEL => Gather(3);
        244 GatherCmp: Any, [GATHERED](COMPARER, LOCATION, FLOAT; OFFSET, STATUS) on Gathered => Gather(0);
        248 GatherCmpRed: Any, GATHER_COMPARE_CHANNEL => Gather(0);
        247 GatherCmpGreen: Any, GATHER_COMPARE_CHANNEL => Gather(1);
        246 GatherCmpBlue: Any, GATHER_COMPARE_CHANNEL => Gather(2);
        245 GatherCmpAlpha: Any, GATHER_COMPARE_CHANNEL => Gather(3);
        250 GatherRaw: Any, [GATHERED](SAMPLER, LOCATION; OFFSET, STATUS) on GatheredWithOffsets => Gather(0);
        228 CalculateLevelOfDetail: Any, LEVEL_OF_DETAIL => LevelOfDetail { clamped: true };
        229 CalculateLevelOfDetailUnclamped: Any, LEVEL_OF_DETAIL => LevelOfDetail { clamped: false };
        230 GetDimensions: Any, GET_DIMENSIONS => Dimensions;
        252 GetSamplePosition: Reads, [FLOAT.times(2)](INT) on Multisampled => Whole;
        284 WriteSamplerFeedback: Any, [VOID](PAIRED, SAMPLER, LOCATION; FLOAT) on Feedback => Feedback;
        285 WriteSamplerFeedbackBias: Any, [VOID](PAIRED, SAMPLER, LOCATION, FLOAT; FLOAT) on Feedback => Feedback;
        286 WriteSamplerFeedbackGrad: Any, FEEDBACK_GRADIENT => Feedback;
        287 WriteSamplerFeedbackLevel: Any, [VOID](PAIRED, SAMPLER, LOCATION, FLOAT) on Feedback => Feedback;

        231 Load: Reads, LOAD => Load;
        253 Load2: Reads, [UINT.times(2)](UINT; STATUS) on Raw => Load;
        254 Load3: Reads, [UINT.times(3)](UINT; STATUS) on Raw => Load;
        255 Load4: Reads, [UINT.times(4)](UINT; STATUS) on Raw => Load;
        277 Store: Any, [VOID](UINT, CHOSEN) on WritableRaw => Store;
        278 Store2: Any, [VOID](UINT, UINT.times(2)) on WritableRaw => Store;
        279 Store3: Any, [VOID](UINT, UINT.times(3)) on WritableRaw => Store;
        280 Store4: Any, [VOID](UINT, UINT.times(4)) on WritableRaw => Store;
        282 IncrementCounter: Any, [UINT]() on Counted => Counter(1);
        281 DecrementCounter: Any, [UINT]() on Counted => Counter(-1);
        226 Append: Any, [VOID](CONTENTS) on Appendable => Append;
        283 Consume: Any, [CONTENTS]() on Consumable => Consume;
        227 RestartStrip: Any, [VOID]() on Stream => Special;

        256 RawInterlockedAdd "InterlockedAdd": Any, RAW_ATOMIC => Atomic(AtomicOp::Add);
        257 RawInterlockedAdd64 "InterlockedAdd64": Any, RAW_ATOMIC_64 => Atomic(AtomicOp::Add);
        258 RawInterlockedAnd "InterlockedAnd": Any, RAW_ATOMIC => Atomic(AtomicOp::And);
        259 RawInterlockedAnd64 "InterlockedAnd64": Any, RAW_ATOMIC_64 => Atomic(AtomicOp::And);
        273 RawInterlockedOr "InterlockedOr": Any, RAW_ATOMIC => Atomic(AtomicOp::Or);
        274 RawInterlockedOr64 "InterlockedOr64": Any, RAW_ATOMIC_64 => Atomic(AtomicOp::Or);
        275 RawInterlockedXor "InterlockedXor": Any, RAW_ATOMIC => Atomic(AtomicOp::Xor);
        276 RawInterlockedXor64 "InterlockedXor64": Any, RAW_ATOMIC_64 => Atomic(AtomicOp::Xor);
        269 | 356 RawInterlockedMax "InterlockedMax": Any, RAW_EXTREME => Atomic(AtomicOp::Max);
        270 | 356 RawInterlockedMax64 "InterlockedMax64": Any, RAW_EXTREME_64 => Atomic(AtomicOp::Max);
        271 | 357 RawInterlockedMin "InterlockedMin": Any, RAW_EXTREME => Atomic(AtomicOp::Min);
        272 | 357 RawInterlockedMin64 "InterlockedMin64": Any, RAW_EXTREME_64 => Atomic(AtomicOp::Min);
        266 RawInterlockedExchange "InterlockedExchange": Any, RAW_EXCHANGE => Atomic(AtomicOp::Exchange);
        267 RawInterlockedExchange64 "InterlockedExchange64": Any, RAW_EXCHANGE_64 => Atomic(AtomicOp::Exchange);
        268 RawInterlockedExchangeFloat "InterlockedExchangeFloat": Any, RAW_EXCHANGE_FLOAT =>
            Atomic(AtomicOp::Exchange);
        260 RawInterlockedCompareExchange "InterlockedCompareExchange": Any, RAW_EXCHANGE_IF => CompareExchange;
        261 RawInterlockedCompareExchange64 "InterlockedCompareExchange64": Any, RAW_EXCHANGE_IF_64 => CompareExchange;
        262 RawInterlockedCompareExchangeFloatBitwise "InterlockedCompareExchangeFloatBitwise":
            Any, [VOID](UINT, FLOAT, FLOAT, FLOAT.out()) on WritableRaw =>
            CompareExchange;
        263 RawInterlockedCompareStore "InterlockedCompareStore": Any, RAW_STORE_IF => CompareExchange;
        264 RawInterlockedCompareStore64 "InterlockedCompareStore64": Any, RAW_STORE_IF_64 => CompareExchange;
        265 RawInterlockedCompareStoreFloatBitwise "InterlockedCompareStoreFloatBitwise": Any, RAW_STORE_IF_FLOAT =>
            CompareExchange;

        383 IsHit: Pure, [BOOL]() on Hit => RayState;
        384 IsMiss: Pure, [BOOL]() on Hit => RayState;
        385 IsNop: Pure, [BOOL]() on Hit => RayState;
        374 GetRayFlags: Pure, [UINT]() on Hit => RayState;
        376 GetRayTMin: Pure, [FLOAT]() on Hit => RayState;
        375 GetRayTCurrent: Pure, [FLOAT]() on Hit => RayState;
        379 GetWorldRayOrigin: Pure, [FLOAT.times(3)]() on Hit => RayState;
        378 GetWorldRayDirection: Pure, [FLOAT.times(3)]() on Hit => RayState;
        370 GetObjectRayOrigin: Pure, [FLOAT.times(3)]() on Hit => RayState;
        369 GetObjectRayDirection: Pure, [FLOAT.times(3)]() on Hit => RayState;
        371 GetObjectToWorld3x4: Pure, [FLOAT_3X4]() on Hit => RayState;
        372 GetObjectToWorld4x3: Pure, [FLOAT_4X3]() on Hit => RayState;
        380 GetWorldToObject3x4: Pure, [FLOAT_3X4]() on Hit => RayState;
        381 GetWorldToObject4x3: Pure, [FLOAT_4X3]() on Hit => RayState;
        365 GetGeometryIndex: Pure, [UINT]() on Hit => RayState;
        368 GetInstanceIndex: Pure, [UINT]() on Hit => RayState;
        367 GetInstanceID: Pure, [UINT]() on Hit => RayState;
        373 GetPrimitiveIndex: Pure, [UINT]() on Hit => RayState;
        366 GetHitKind: Pure, [UINT]() on Hit => RayState;
        377 GetShaderTableIndex: Pure, [UINT]() on Hit => RayState;
        386 LoadLocalRootTableConstant: Reads, [UINT](UINT) on Hit => Whole;
        364 GetAttributes: Any, [VOID](STRUCT.out()) on Hit => Reordering;
        388 SetShaderTableIndex: Any, [VOID](UINT) on Hit => Reordering;

        328 Count: Reads, COUNT_RECORDS => Node(None);
        329 FinishedCrossGroupSharing: Any, FINISH_SHARING => Node(None);
        330 GetGroupNodeOutputRecords: Any, GET_GROUP_RECORDS => Node(Some(Group));
        331 GetThreadNodeOutputRecords: Any, GET_THREAD_RECORDS => Node(Some(Thread));
        332 IsValid: Any, TEST_OUTPUT => Node(None);
        333 GroupIncrementOutputCount: Any, INCREMENT_OUTPUT => Node(Some(Group));
        334 ThreadIncrementOutputCount: Any, INCREMENT_OUTPUT => Node(Some(Thread));
        335 OutputComplete: Any, COMPLETE_OUTPUT => Node(None);

        325 TraceRayInline: Any, [VOID](SCENE, UINT, UINT, RAY) on Query => Whole;
        322 QueryProceed "Proceed": Any, [BOOL]() on Query => Whole;
        288 QueryAbort "Abort": Any, [VOID]() on Query => Whole;
        305 CommitNonOpaqueTriangleHit: Any, [VOID]() on Query => Whole;
        306 CommitProceduralPrimitiveHit: Any, [VOID](FLOAT) on Query => Whole;
        323 QueryRayFlags "RayFlags": Reads, [UINT]() on Query => RayState;
        324 QueryRayTMin "RayTMin": Reads, [FLOAT]() on Query => RayState;
        326 QueryWorldRayDirection "WorldRayDirection": Reads, [FLOAT.times(3)]() on Query => RayState;
        327 QueryWorldRayOrigin "WorldRayOrigin": Reads, [FLOAT.times(3)]() on Query => RayState;
        289 CandidateGeometryIndex: Reads, [UINT]() on Query => RayState;
        290 CandidateInstanceContributionToHitGroupIndex: Reads, [UINT]() on Query => RayState;
        291 CandidateInstanceID: Reads, [UINT]() on Query => RayState;
        292 CandidateInstanceIndex: Reads, [UINT]() on Query => RayState;
        293 CandidateObjectRayDirection: Reads, [FLOAT.times(3)]() on Query => RayState;
        294 CandidateObjectRayOrigin: Reads, [FLOAT.times(3)]() on Query => RayState;
        295 CandidateObjectToWorld3x4: Reads, [FLOAT_3X4]() on Query => RayState;
        296 CandidateObjectToWorld4x3: Reads, [FLOAT_4X3]() on Query => RayState;
        297 CandidatePrimitiveIndex: Reads, [UINT]() on Query => RayState;
        298 CandidateProceduralPrimitiveNonOpaque: Reads, [BOOL]() on Query => RayState;
        299 CandidateTriangleBarycentrics: Reads, [FLOAT.times(2)]() on Query => RayState;
        300 CandidateTriangleFrontFace: Reads, [BOOL]() on Query => RayState;
        301 CandidateTriangleRayT: Reads, [FLOAT]() on Query => RayState;
        302 CandidateType: Reads, [UINT]() on Query => RayState;
        303 CandidateWorldToObject3x4: Reads, [FLOAT_3X4]() on Query => RayState;
        304 CandidateWorldToObject4x3: Reads, [FLOAT_4X3]() on Query => RayState;
        307 CommittedGeometryIndex: Reads, [UINT]() on Query => RayState;
        308 CommittedInstanceContributionToHitGroupIndex: Reads, [UINT]() on Query => RayState;
        309 CommittedInstanceID: Reads, [UINT]() on Query => RayState;
        310 CommittedInstanceIndex: Reads, [UINT]() on Query => RayState;
        311 CommittedObjectRayDirection: Reads, [FLOAT.times(3)]() on Query => RayState;
        312 CommittedObjectRayOrigin: Reads, [FLOAT.times(3)]() on Query => RayState;
        313 CommittedObjectToWorld3x4: Reads, [FLOAT_3X4]() on Query => RayState;
        314 CommittedObjectToWorld4x3: Reads, [FLOAT_4X3]() on Query => RayState;
        315 CommittedPrimitiveIndex: Reads, [UINT]() on Query => RayState;
        316 CommittedRayT: Reads, [FLOAT]() on Query => RayState;
        317 CommittedStatus: Reads, [UINT]() on Query => RayState;
        318 CommittedTriangleBarycentrics: Reads, [FLOAT.times(2)]() on Query => RayState;
        319 CommittedTriangleFrontFace: Reads, [BOOL]() on Query => RayState;
        320 CommittedWorldToObject3x4: Reads, [FLOAT_3X4]() on Query => RayState;
        321 CommittedWorldToObject4x3: Reads, [FLOAT_4X3]() on Query => RayState;
    };

    unnamed {
        /// Begins the life of a `RayQuery`. Source code cannot name it.
        4 AllocateRayQuery "AllocateRayQuery": Any;
        /// Subscripts a descriptor heap. Source code cannot name it.
        8 CreateResourceFromHeap "CreateResourceFromHeap": Any;
        /// Stands for any [legacy](super::is_legacy) function, whose name is its argument. It is an error only in
        /// code that is kept. The opcode is that of `abort`.
        102 Legacy "abort": Any;
        // The rest come only from `-spirv`.
        /// `printf`, whose strings are literals.
        901 Print "printf": Any;
        /// The pointer for a `uint64_t`.
        902 PointerFromAddress "Get": Pure;
        /// The pointer to the global whose index is the argument.
        903 InlineVariable "variable": Pure;
        /// A call of the `vk::ext_instruction` function whose index is the first argument.
        904 InlineInstruction "ext_instruction": Any;
        /// `vk::ext_execution_mode`, whose arguments are constants.
        905 ExecutionMode "ext_execution_mode": Any;
        /// `vk::ext_execution_mode_id`
        906 ExecutionModeWithIds "ext_execution_mode_id": Any;
    }
}
