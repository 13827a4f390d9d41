//! One row per intrinsic.
//!
//! A row gives the high-level opcode (and after `|`, the one for unsigned integers), the variant (and its name in
//! HLSL, where that differs), the effect, the signatures and the recipe.

use super::recipe::FactorDomain::{Isoline, Quad, Quad2D, Triangle};
use super::recipe::FactorReduction::{Average, Max, Min};
use super::recipe::Recipe::*;
use super::recipe::barrier::{DEVICE_MEMORY, GROUP_MEMORY, SYNC_GROUP};
use super::recipe::{AtomicOp, BitReduction, MaskedReduction, PackMode, QuadDirection, Reduction};
use super::{Effect, Row, signatures};
use crate::Math;
use crate::node::Granularity::{Group, Thread};

macro_rules! intrinsics {
    ($($(#[$doc:meta])* $lookup:ident in $module:ident {
        $($opcode:literal $(| $unsigned:literal)? $variant:ident $($name:literal)?:
            $effect:ident, $signatures:ident => $recipe:expr;)*
    })*) => {
        /// An intrinsic function or method. The discriminants are the high-level opcodes of DXC 1.9.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u16)]
        pub enum Intrinsic {
            $($($variant = $opcode,)*)*
            /// Begins the life of a `RayQuery`. Source code cannot name it.
            AllocateRayQuery = 4,
            /// Subscripts a descriptor heap. Source code cannot name it.
            CreateResourceFromHeap = 8,
            /// Stands for any [legacy](super::is_legacy) function, whose name is its argument. It is an error only in
            /// code that is kept. The opcode is that of `abort`.
            Legacy = 102,
            // The rest come only from `-spirv`.
            /// `printf`, whose strings are literals.
            Print = 901,
            /// The pointer for a `uint64_t`.
            PointerFromAddress,
            /// The pointer to the global whose index is the argument.
            InlineVariable,
            /// A call of the `vk::ext_instruction` function whose index is the first argument.
            InlineInstruction,
            /// `vk::ext_execution_mode`, whose arguments are constants.
            ExecutionMode,
            /// `vk::ext_execution_mode_id`
            ExecutionModeWithIds,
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
                        signatures: signatures::$module::$signatures,
                        recipe: $recipe,
                    } },)*)*
                    Intrinsic::AllocateRayQuery => &const { unnamed("AllocateRayQuery") },
                    Intrinsic::Print => &const { unnamed("printf") },
                    Intrinsic::PointerFromAddress => &const { Row { effect: Effect::Pure, ..unnamed("Get") } },
                    Intrinsic::InlineVariable => &const { Row { effect: Effect::Pure, ..unnamed("variable") } },
                    Intrinsic::InlineInstruction => &const { unnamed("ext_instruction") },
                    Intrinsic::ExecutionMode => &const { unnamed("ext_execution_mode") },
                    Intrinsic::ExecutionModeWithIds => &const { unnamed("ext_execution_mode_id") },
                    Intrinsic::Legacy => &const { unnamed("abort") },
                    Intrinsic::CreateResourceFromHeap => &const { unnamed("CreateResourceFromHeap") },
                }
            }
        }
    };
    (@name $variant:ident) => { stringify!($variant) };
    (@name $variant:ident $name:literal) => { $name };
}

const fn unnamed(name: &'static str) -> Row {
    Row { name, unsigned_opcode: None, effect: Effect::Any, signatures: &[], recipe: Special }
}

intrinsics! {
    /// The free function called `name`.
    function in functions {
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
        147 Fma "fma": Pure, FMA => Each(Math::Fma);
        148 Fmod "fmod": Pure, REAL_BINARY => Formula;
        149 Frac "frac": Pure, REAL_UNARY => Each(Math::Frac);
        150 Frexp "frexp": Any, FREXP => Formula;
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
        165 Modf "modf": Any, MODF => Formula;
        174 Pow "pow": Pure, REAL_BINARY => Formula;
        176 Radians "radians": Pure, REAL_UNARY => Formula;
        177 Rcp "rcp": Pure, FLOAT_UNARY => Formula;
        181 Round "round": Pure, REAL_UNARY => Formula;
        182 Rsqrt "rsqrt": Pure, REAL_UNARY => Each(Math::Rsqrt);
        183 Saturate "saturate": Pure, FLOAT_UNARY => Each(Math::Saturate);
        185 | 355 Sign "sign": Pure, SIGN => Formula;
        186 Sin "sin": Pure, REAL_UNARY => Each(Math::Sin);
        187 SinCos "sincos": Any, SINCOS => Formula;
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

        124 Cross "cross": Pure, CROSS => Geometry;
        132 Determinant "determinant": Pure, DETERMINANT => Geometry;
        133 Distance "distance": Pure, DISTANCE => Geometry;
        134 | 349 Dot "dot": Pure, DOT => Geometry;
        138 Dst "dst": Pure, DST => Geometry;
        143 FaceForward "faceforward": Pure, FACE_FORWARD => Geometry;
        156 Length "length": Pure, LENGTH => Geometry;
        158 Lit "lit": Pure, LIT => Geometry;
        167 | 354 Mul "mul": Pure, MUL => Geometry;
        168 Normalize "normalize": Pure, NORMALIZE => Geometry;
        178 Reflect "reflect": Pure, REFLECT => Geometry;
        179 Refract "refract": Pure, REFRACT => Geometry;
        215 Transpose "transpose": Pure, TRANSPOSE => Geometry;

        108 AsDouble "asdouble": Pure, AS_DOUBLE => Each(Math::MakeDouble);
        109 AsFloat "asfloat": Pure, AS_FLOAT => Reinterpret;
        110 AsFloat16 "asfloat16": Pure, AS_FLOAT_16 => Reinterpret;
        112 AsInt "asint": Pure, AS_INT => Reinterpret;
        113 AsInt16 "asint16": Pure, AS_INT_16 => Reinterpret;
        114 AsUint "asuint": Pure, AS_UINT => Reinterpret;
        115 AsUint16 "asuint16": Pure, AS_UINT_16 => Reinterpret;
        141 F16ToF32 "f16tof32": Pure, WIDEN_HALF => Each(Math::HalfToFloat);
        142 F32ToF16 "f32tof16": Pure, NARROW_FLOAT => Each(Math::FloatToHalf);
        9 D3dColorToUbyte4 "D3DCOLORtoUBYTE4": Pure, COLOR_TO_BYTES => Bits;
        1 AddUint64: Pure, ADD_UINT_64 => Bits;
        123 CountBits "countbits": Pure, BIT_QUERY => Each(Math::CountBits);
        144 | 350 FirstBitHigh "firstbithigh": Pure, BIT_QUERY => Formula;
        145 FirstBitLow "firstbitlow": Pure, BIT_QUERY => Each(Math::LowestBit);
        180 ReverseBits "reversebits": Pure, INTEGER_UNARY => Each(Math::ReverseBits);
        166 Msad4 "msad4": Pure, MSAD => Bits;
        135 Dot2Add "dot2add": Pure, DOT_HALVES => Bits;
        136 Dot4AddI8Packed "dot4add_i8packed": Pure, DOT_INT_8 => Bits;
        137 Dot4AddU8Packed "dot4add_u8packed": Pure, DOT_UINT_8 => Bits;
        170 PackClampS8 "pack_clamp_s8": Pure, CLAMP_INTS => Pack(PackMode::ClampSigned);
        171 PackClampU8 "pack_clamp_u8": Pure, CLAMP_UINTS => Pack(PackMode::ClampUnsigned);
        172 PackS8 "pack_s8": Pure, PACK_INTS => Pack(PackMode::Truncate);
        173 PackU8 "pack_u8": Pure, PACK_UINTS => Pack(PackMode::Truncate);
        217 UnpackS8S16 "unpack_s8s16": Pure, UNPACK_INT_16 => Unpack { signed: true };
        218 UnpackS8S32 "unpack_s8s32": Pure, UNPACK_INT => Unpack { signed: true };
        219 UnpackU8U16 "unpack_u8u16": Pure, UNPACK_UINT_16 => Unpack { signed: false };
        220 UnpackU8U32 "unpack_u8u32": Pure, UNPACK_UINT => Unpack { signed: false };

        120 Clip "clip": Any, CLIP => Special;
        125 Ddx "ddx": Pure, REAL_UNARY => Derivative;
        126 DdxCoarse "ddx_coarse": Pure, REAL_UNARY => Derivative;
        127 DdxFine "ddx_fine": Pure, REAL_UNARY => Derivative;
        128 Ddy "ddy": Pure, REAL_UNARY => Derivative;
        129 DdyCoarse "ddy_coarse": Pure, REAL_UNARY => Derivative;
        130 DdyFine "ddy_fine": Pure, REAL_UNARY => Derivative;
        151 Fwidth "fwidth": Pure, REAL_UNARY => Derivative;
        15 EvaluateAttributeAtSample: Pure, NUMBER_AT => Evaluate;
        16 EvaluateAttributeCentroid: Pure, NUMBER_UNARY => Evaluate;
        17 EvaluateAttributeSnapped: Pure, SNAPPED => Evaluate;
        19 GetAttributeAtVertex: Pure, NUMBER_AT => Evaluate;
        21 GetRenderTargetSampleCount: Pure, GET_UINT => Whole;
        22 GetRenderTargetSamplePosition: Pure, SAMPLE_POSITION => Whole;
        40 IsHelperLane: Reads, GET_BOOL => Special;
        7 CheckAccessFullyMapped: Pure, CHECK_STATUS => Special;
        41 NonUniformResourceIndex: Pure, VALUE_UNARY => Special;
        68 SetMeshOutputCounts: Any, SET_MESH_COUNTS => Special;
        12 DispatchMesh: Any, DISPATCH_MESH => Special;

        2 AllMemoryBarrier: Barrier, ACTION => Barrier(DEVICE_MEMORY | GROUP_MEMORY);
        3 AllMemoryBarrierWithGroupSync: Barrier, ACTION => Barrier(DEVICE_MEMORY | GROUP_MEMORY | SYNC_GROUP);
        10 DeviceMemoryBarrier: Barrier, ACTION => Barrier(DEVICE_MEMORY);
        11 DeviceMemoryBarrierWithGroupSync: Barrier, ACTION => Barrier(DEVICE_MEMORY | SYNC_GROUP);
        23 GroupMemoryBarrier: Barrier, ACTION => Barrier(GROUP_MEMORY);
        24 GroupMemoryBarrierWithGroupSync: Barrier, ACTION => Barrier(GROUP_MEMORY | SYNC_GROUP);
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
        34 InterlockedCompareStoreFloatBitwise: Any, COMPARE_STORE_FLOAT => CompareExchange;

        84 WaveIsFirstLane: Wave, GET_BOOL => Whole;
        82 WaveGetLaneCount: Pure, GET_UINT => Whole;
        83 WaveGetLaneIndex: Reads, GET_UINT => Whole;
        70 WaveActiveAllEqual: Wave, ALL_EQUAL => Lanes;
        71 WaveActiveAllTrue: Wave, VOTE => Whole;
        72 WaveActiveAnyTrue: Wave, VOTE => Whole;
        73 WaveActiveBallot: Wave, BALLOT => Whole;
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
        85 WaveMatch: Wave, MATCH => WaveMatch;
        86 WaveMultiPrefixBitAnd: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::And);
        87 WaveMultiPrefixBitOr: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::Or);
        88 WaveMultiPrefixBitXor: Wave, MASKED_INTEGERS => WaveMultiPrefix(MaskedReduction::Xor);
        89 WaveMultiPrefixCountBits: Wave, MASKED_COUNT => Whole;
        90 | 343 WaveMultiPrefixProduct: Wave, MASKED_NUMBERS => WaveMultiPrefix(MaskedReduction::Product);
        91 | 344 WaveMultiPrefixSum: Wave, MASKED_NUMBERS => WaveMultiPrefix(MaskedReduction::Sum);
        95 WaveReadLaneAt: Any, VALUE_AT => Lanes;
        96 WaveReadLaneFirst: Wave, VALUE_UNARY => Lanes;
        58 QuadAll: Any, VOTE => QuadVote { all: true };
        59 QuadAny: Any, VOTE => QuadVote { all: false };
        60 QuadReadAcrossDiagonal: Any, NUMBER_UNARY => QuadSwap(QuadDirection::Diagonal);
        61 QuadReadAcrossX: Any, NUMBER_UNARY => QuadSwap(QuadDirection::X);
        62 QuadReadAcrossY: Any, NUMBER_UNARY => QuadSwap(QuadDirection::Y);
        63 QuadReadLaneAt: Any, NUMBER_AT => Lanes;

        51 ProcessIsolineTessFactors: Any, ISOLINE_FACTORS => TessFactors(Isoline, Average);
        55 ProcessTriTessFactorsAvg: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Average);
        56 ProcessTriTessFactorsMax: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Max);
        57 ProcessTriTessFactorsMin: Any, TRIANGLE_FACTORS => TessFactors(Triangle, Min);
        52 ProcessQuadTessFactorsAvg: Any, QUAD_FACTORS => TessFactors(Quad, Average);
        53 ProcessQuadTessFactorsMax: Any, QUAD_FACTORS => TessFactors(Quad, Max);
        54 ProcessQuadTessFactorsMin: Any, QUAD_FACTORS => TessFactors(Quad, Min);
        48 Process2DQuadTessFactorsAvg: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Average);
        49 Process2DQuadTessFactorsMax: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Max);
        50 Process2DQuadTessFactorsMin: Any, QUAD_2D_FACTORS => TessFactors(Quad2D, Min);

        0 AcceptHitAndEndSearch: Any, ACTION => Exit;
        26 IgnoreHit: Any, ACTION => Exit;
        6 CallShader: Any, CALL_SHADER => Invoke;
        67 ReportHit: Any, REPORT_HIT => Invoke;
        69 TraceRay: Any, TRACE_RAY => Invoke;
        13 DispatchRaysDimensions: Pure, GET_UINT_3 => RayState;
        14 DispatchRaysIndex: Pure, GET_UINT_3 => RayState;
        18 GeometryIndex: Pure, GET_UINT => RayState;
        25 HitKind: Pure, GET_UINT => RayState;
        27 InstanceID: Pure, GET_UINT => RayState;
        28 InstanceIndex: Pure, GET_UINT => RayState;
        47 PrimitiveIndex: Pure, GET_UINT => RayState;
        64 RayFlags: Pure, GET_UINT => RayState;
        65 RayTCurrent: Pure, GET_FLOAT => RayState;
        66 RayTMin: Pure, GET_FLOAT => RayState;
        42 ObjectRayDirection: Pure, GET_FLOAT_3 => RayState;
        43 ObjectRayOrigin: Pure, GET_FLOAT_3 => RayState;
        97 WorldRayDirection: Pure, GET_FLOAT_3 => RayState;
        98 WorldRayOrigin: Pure, GET_FLOAT_3 => RayState;
        44 ObjectToWorld: Pure, GET_3X4 => RayState;
        45 ObjectToWorld3x4: Pure, GET_3X4 => RayState;
        46 ObjectToWorld4x3: Pure, GET_4X3 => RayState;
        99 WorldToObject: Pure, GET_3X4 => RayState;
        100 WorldToObject3x4: Pure, GET_3X4 => RayState;
        101 WorldToObject4x3: Pure, GET_4X3 => RayState;
        5 Barrier: Barrier, SCOPED_BARRIER => ScopedBarrier;
        20 GetRemainingRecursionLevels: Any, GET_UINT => Whole;
    }

    /// The function of the namespace `dx` called `name`.
    dx_function in reordering {
        359 MaybeReorderThread: Any, REORDER => Reordering;
    }

    /// The static method of `dx::HitObject` called `name`.
    hit_object_function in reordering {
        358 MakeNop: Any, MAKE_NOP => Whole;
        387 MakeMiss: Any, MAKE_MISS => Whole;
        363 FromRayQuery: Any, FROM_QUERY => Reordering;
        389 TraceHit "TraceRay": Any, TRACE => Invoke;
        382 InvokeHit "Invoke": Any, INVOKE => Invoke;
    }

    /// The method called `name`, of whichever objects have one.
    method in methods {
        900 SubpassLoad: Reads, SUBPASS_LOAD => Special;
        232 Sample: Any, SAMPLE => Sample;
        233 SampleBias: Any, SAMPLE_BIAS => Sample;
        234 SampleCmp: Any, SAMPLE_COMPARE => Sample;
        238 SampleCmpLevelZero: Any, SAMPLE_COMPARE_ZERO => Sample;
        235 SampleCmpBias: Any, SAMPLE_COMPARE_BIAS => Sample;
        236 SampleCmpGrad: Any, SAMPLE_COMPARE_GRADIENT => Sample;
        237 SampleCmpLevel: Any, SAMPLE_COMPARE_LEVEL => Sample;
        239 SampleGrad: Any, SAMPLE_GRADIENT => Sample;
        240 SampleLevel: Any, SAMPLE_LEVEL => Sample;
        241 Gather: Any, GATHER => Gather(0);
        251 GatherRed: Any, GATHER_CHANNEL => Gather(0);
        249 GatherGreen: Any, GATHER_CHANNEL => Gather(1);
        243 GatherBlue: Any, GATHER_CHANNEL => Gather(2);
        242 GatherAlpha: Any, GATHER_CHANNEL => Gather(3);
        244 GatherCmp: Any, GATHER_COMPARE => Gather(0);
        248 GatherCmpRed: Any, GATHER_COMPARE_CHANNEL => Gather(0);
        247 GatherCmpGreen: Any, GATHER_COMPARE_CHANNEL => Gather(1);
        246 GatherCmpBlue: Any, GATHER_COMPARE_CHANNEL => Gather(2);
        245 GatherCmpAlpha: Any, GATHER_COMPARE_CHANNEL => Gather(3);
        250 GatherRaw: Any, GATHER_RAW => Gather(0);
        228 CalculateLevelOfDetail: Any, LEVEL_OF_DETAIL => LevelOfDetail { clamped: true };
        229 CalculateLevelOfDetailUnclamped: Any, LEVEL_OF_DETAIL => LevelOfDetail { clamped: false };
        230 GetDimensions: Any, GET_DIMENSIONS => Dimensions;
        252 GetSamplePosition: Reads, GET_SAMPLE_POSITION => Whole;
        284 WriteSamplerFeedback: Any, FEEDBACK => Feedback;
        285 WriteSamplerFeedbackBias: Any, FEEDBACK_BIAS => Feedback;
        286 WriteSamplerFeedbackGrad: Any, FEEDBACK_GRADIENT => Feedback;
        287 WriteSamplerFeedbackLevel: Any, FEEDBACK_LEVEL => Feedback;

        231 Load: Reads, LOAD => Load;
        253 Load2: Reads, LOAD_2 => Load;
        254 Load3: Reads, LOAD_3 => Load;
        255 Load4: Reads, LOAD_4 => Load;
        277 Store: Any, STORE => Store;
        278 Store2: Any, STORE_2 => Store;
        279 Store3: Any, STORE_3 => Store;
        280 Store4: Any, STORE_4 => Store;
        282 IncrementCounter: Any, COUNTER => Counter(1);
        281 DecrementCounter: Any, COUNTER => Counter(-1);
        226 Append: Any, APPEND => Append;
        283 Consume: Any, CONSUME => Consume;
        227 RestartStrip: Any, RESTART_STRIP => Special;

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
            Any, RAW_EXCHANGE_IF_FLOAT =>
            CompareExchange;
        263 RawInterlockedCompareStore "InterlockedCompareStore": Any, RAW_STORE_IF => CompareExchange;
        264 RawInterlockedCompareStore64 "InterlockedCompareStore64": Any, RAW_STORE_IF_64 => CompareExchange;
        265 RawInterlockedCompareStoreFloatBitwise "InterlockedCompareStoreFloatBitwise": Any, RAW_STORE_IF_FLOAT =>
            CompareExchange;

        383 IsHit: Pure, HIT_BOOL => RayState;
        384 IsMiss: Pure, HIT_BOOL => RayState;
        385 IsNop: Pure, HIT_BOOL => RayState;
        374 GetRayFlags: Pure, HIT_UINT => RayState;
        376 GetRayTMin: Pure, HIT_FLOAT => RayState;
        375 GetRayTCurrent: Pure, HIT_FLOAT => RayState;
        379 GetWorldRayOrigin: Pure, HIT_FLOAT_3 => RayState;
        378 GetWorldRayDirection: Pure, HIT_FLOAT_3 => RayState;
        370 GetObjectRayOrigin: Pure, HIT_FLOAT_3 => RayState;
        369 GetObjectRayDirection: Pure, HIT_FLOAT_3 => RayState;
        371 GetObjectToWorld3x4: Pure, HIT_3X4 => RayState;
        372 GetObjectToWorld4x3: Pure, HIT_4X3 => RayState;
        380 GetWorldToObject3x4: Pure, HIT_3X4 => RayState;
        381 GetWorldToObject4x3: Pure, HIT_4X3 => RayState;
        365 GetGeometryIndex: Pure, HIT_UINT => RayState;
        368 GetInstanceIndex: Pure, HIT_UINT => RayState;
        367 GetInstanceID: Pure, HIT_UINT => RayState;
        373 GetPrimitiveIndex: Pure, HIT_UINT => RayState;
        366 GetHitKind: Pure, HIT_UINT => RayState;
        377 GetShaderTableIndex: Pure, HIT_UINT => RayState;
        386 LoadLocalRootTableConstant: Reads, HIT_CONSTANT => Whole;
        364 GetAttributes: Any, HIT_ATTRIBUTES => Reordering;
        388 SetShaderTableIndex: Any, HIT_SET_INDEX => Reordering;

        328 Count: Reads, COUNT_RECORDS => Node(None);
        329 FinishedCrossGroupSharing: Any, FINISH_SHARING => Node(None);
        330 GetGroupNodeOutputRecords: Any, GET_GROUP_RECORDS => Node(Some(Group));
        331 GetThreadNodeOutputRecords: Any, GET_THREAD_RECORDS => Node(Some(Thread));
        332 IsValid: Any, TEST_OUTPUT => Node(None);
        333 GroupIncrementOutputCount: Any, INCREMENT_OUTPUT => Node(Some(Group));
        334 ThreadIncrementOutputCount: Any, INCREMENT_OUTPUT => Node(Some(Thread));
        335 OutputComplete: Any, COMPLETE_OUTPUT => Node(None);

        325 TraceRayInline: Any, TRACE => Whole;
        322 QueryProceed "Proceed": Any, QUERY_BOOL => Whole;
        288 QueryAbort "Abort": Any, QUERY_ACTION => Whole;
        305 CommitNonOpaqueTriangleHit: Any, QUERY_ACTION => Whole;
        306 CommitProceduralPrimitiveHit: Any, QUERY_COMMIT => Whole;
        323 QueryRayFlags "RayFlags": Reads, QUERY_UINT => RayState;
        324 QueryRayTMin "RayTMin": Reads, QUERY_FLOAT => RayState;
        326 QueryWorldRayDirection "WorldRayDirection": Reads, QUERY_FLOAT_3 => RayState;
        327 QueryWorldRayOrigin "WorldRayOrigin": Reads, QUERY_FLOAT_3 => RayState;
        289 CandidateGeometryIndex: Reads, QUERY_UINT => RayState;
        290 CandidateInstanceContributionToHitGroupIndex: Reads, QUERY_UINT => RayState;
        291 CandidateInstanceID: Reads, QUERY_UINT => RayState;
        292 CandidateInstanceIndex: Reads, QUERY_UINT => RayState;
        293 CandidateObjectRayDirection: Reads, QUERY_FLOAT_3 => RayState;
        294 CandidateObjectRayOrigin: Reads, QUERY_FLOAT_3 => RayState;
        295 CandidateObjectToWorld3x4: Reads, QUERY_3X4 => RayState;
        296 CandidateObjectToWorld4x3: Reads, QUERY_4X3 => RayState;
        297 CandidatePrimitiveIndex: Reads, QUERY_UINT => RayState;
        298 CandidateProceduralPrimitiveNonOpaque: Reads, QUERY_BOOL => RayState;
        299 CandidateTriangleBarycentrics: Reads, QUERY_FLOAT_2 => RayState;
        300 CandidateTriangleFrontFace: Reads, QUERY_BOOL => RayState;
        301 CandidateTriangleRayT: Reads, QUERY_FLOAT => RayState;
        302 CandidateType: Reads, QUERY_UINT => RayState;
        303 CandidateWorldToObject3x4: Reads, QUERY_3X4 => RayState;
        304 CandidateWorldToObject4x3: Reads, QUERY_4X3 => RayState;
        307 CommittedGeometryIndex: Reads, QUERY_UINT => RayState;
        308 CommittedInstanceContributionToHitGroupIndex: Reads, QUERY_UINT => RayState;
        309 CommittedInstanceID: Reads, QUERY_UINT => RayState;
        310 CommittedInstanceIndex: Reads, QUERY_UINT => RayState;
        311 CommittedObjectRayDirection: Reads, QUERY_FLOAT_3 => RayState;
        312 CommittedObjectRayOrigin: Reads, QUERY_FLOAT_3 => RayState;
        313 CommittedObjectToWorld3x4: Reads, QUERY_3X4 => RayState;
        314 CommittedObjectToWorld4x3: Reads, QUERY_4X3 => RayState;
        315 CommittedPrimitiveIndex: Reads, QUERY_UINT => RayState;
        316 CommittedRayT: Reads, QUERY_FLOAT => RayState;
        317 CommittedStatus: Reads, QUERY_UINT => RayState;
        318 CommittedTriangleBarycentrics: Reads, QUERY_FLOAT_2 => RayState;
        319 CommittedTriangleFrontFace: Reads, QUERY_BOOL => RayState;
        320 CommittedWorldToObject3x4: Reads, QUERY_3X4 => RayState;
        321 CommittedWorldToObject4x3: Reads, QUERY_4X3 => RayState;
    }
}
