//! One row per DXIL 1.9 opcode. Reserved opcodes have no row.
//!
//! A row gives the opcode, the name (and its spelling in listings, where that differs), the class, the overloads
//! (see [`Overloads::parse`]), the first shader model 6 minor version, the stages, any traits, and the
//! counters that a call adds to.

use super::{Counter, OpClass, OpInfo, Overloads, StageSet, traits};

macro_rules! operations {
    ($($opcode:literal $op:ident $($name:literal)?: $class:ident, $overloads:literal, $model:literal, $stages:ident
        $(, $($trait:ident)+)? $(=> $($counter:ident)+)?;)*) => {
        /// A DXIL operation. The discriminants are the opcodes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[repr(u16)]
        pub enum DxilOp { $($op = $opcode),* }

        impl DxilOp {
            /// Every operation, by rising opcode.
            pub const ALL: &[DxilOp] = &[$(DxilOp::$op),*];

            pub const fn from_opcode(opcode: u32) -> Option<DxilOp> {
                match opcode {
                    $($opcode => Some(DxilOp::$op),)*
                    _ => None,
                }
            }

            pub(super) const fn info(self) -> &'static OpInfo {
                match self {
                    $(DxilOp::$op => &const { OpInfo {
                        name: [$($name,)? stringify!($op)][0],
                        class: OpClass::$class,
                        overloads: Overloads::parse($overloads),
                        model_minor: $model,
                        stages: StageSet::$stages,
                        traits: 0 $($(| traits::$trait)+)?,
                        counters: *[$($(Some(Counter::$counter),)+)? None, None].first_chunk().unwrap(),
                    } },)*
                }
            }
        }
    };
}

operations! {
    0 TempRegLoad: TempRegLoad, "hfwi", 0, ALL;
    1 TempRegStore: TempRegStore, "hfwi", 0, ALL;
    2 MinPrecXRegLoad: MinPrecXRegLoad, "hw", 0, ALL;
    3 MinPrecXRegStore: MinPrecXRegStore, "hw", 0, ALL;
    4 LoadInput: LoadInput, "hfwi", 0, ALL => SignatureLoads;
    5 StoreOutput: StoreOutput, "hfwi", 0, ALL => SignatureStores;
    6 FAbs: Unary, "hfd<hfd", 0, ALL => Floats;
    7 Saturate: Unary, "hfd<hfd", 0, ALL => Floats;
    8 IsNaN: IsSpecialFloat, "hf<hf", 0, ALL => Floats;
    9 IsInf: IsSpecialFloat, "hf<hf", 0, ALL => Floats;
    10 IsFinite: IsSpecialFloat, "hf<hf", 0, ALL => Floats;
    11 IsNormal: IsSpecialFloat, "hf<hf", 0, ALL => Floats;
    12 Cos: Unary, "hf<hf", 0, ALL => Floats;
    13 Sin: Unary, "hf<hf", 0, ALL => Floats;
    14 Tan: Unary, "hf<hf", 0, ALL => Floats;
    15 Acos: Unary, "hf<hf", 0, ALL => Floats;
    16 Asin: Unary, "hf<hf", 0, ALL => Floats;
    17 Atan: Unary, "hf<hf", 0, ALL => Floats;
    18 Hcos: Unary, "hf<hf", 0, ALL => Floats;
    19 Hsin: Unary, "hf<hf", 0, ALL => Floats;
    20 Htan: Unary, "hf<hf", 0, ALL => Floats;
    21 Exp: Unary, "hf<hf", 0, ALL => Floats;
    22 Frc: Unary, "hf<hf", 0, ALL => Floats;
    23 Log: Unary, "hf<hf", 0, ALL => Floats;
    24 Sqrt: Unary, "hf<hf", 0, ALL => Floats;
    25 Rsqrt: Unary, "hf<hf", 0, ALL => Floats;
    26 RoundNe "Round_ne": Unary, "hf<hf", 0, ALL => Floats;
    27 RoundNi "Round_ni": Unary, "hf<hf", 0, ALL => Floats;
    28 RoundPi "Round_pi": Unary, "hf<hf", 0, ALL => Floats;
    29 RoundZ "Round_z": Unary, "hf<hf", 0, ALL => Floats;
    30 Bfrev: Unary, "wil<wil", 0, ALL => Uints;
    31 Countbits: UnaryBits, "wil<wil", 0, ALL => Uints;
    32 FirstbitLo: UnaryBits, "wil<wil", 0, ALL => Uints;
    33 FirstbitHi: UnaryBits, "wil<wil", 0, ALL => Uints;
    34 FirstbitSHi: UnaryBits, "wil<wil", 0, ALL => Uints;
    35 FMax: Binary, "hfd<hfd", 0, ALL => Floats;
    36 FMin: Binary, "hfd<hfd", 0, ALL => Floats;
    37 IMax: Binary, "wil<wil", 0, ALL => Ints;
    38 IMin: Binary, "wil<wil", 0, ALL => Ints;
    39 UMax: Binary, "wil<wil", 0, ALL => Uints;
    40 UMin: Binary, "wil<wil", 0, ALL => Uints;
    41 IMul: BinaryWithTwoOuts, "i", 0, ALL => Ints;
    42 UMul: BinaryWithTwoOuts, "i", 0, ALL => Uints;
    43 UDiv: BinaryWithTwoOuts, "i", 0, ALL => Uints;
    44 UAddc: BinaryWithCarryOrBorrow, "i", 0, ALL => Uints;
    45 USubb: BinaryWithCarryOrBorrow, "i", 0, ALL => Uints;
    46 FMad: Tertiary, "hfd<hfd", 0, ALL;
    47 Fma: Tertiary, "d<d", 0, ALL => Floats;
    48 IMad: Tertiary, "wil<wil", 0, ALL => Ints;
    49 UMad: Tertiary, "wil<wil", 0, ALL => Uints;
    50 Msad: Tertiary, "i", 0, ALL => Uints;
    51 Ibfe: Tertiary, "i", 0, ALL => Ints;
    52 Ubfe: Tertiary, "i", 0, ALL => Uints;
    53 Bfi: Quaternary, "i", 0, ALL => Uints;
    54 Dot2: Dot2, "hf", 0, ALL => Floats;
    55 Dot3: Dot3, "hf", 0, ALL => Floats;
    56 Dot4: Dot4, "hf", 0, ALL => Floats;
    57 CreateHandle: CreateHandle, "", 0, ALL;
    58 CBufferLoad: CBufferLoad, "hfd8wil", 0, ALL;
    59 CBufferLoadLegacy: CBufferLoadLegacy, "hfdwil", 0, ALL;
    60 Sample: Sample, "hfwi", 0, QUADS, GRADIENT => Samples;
    61 SampleBias: SampleBias, "hfwi", 0, QUADS, GRADIENT => BiasedSamples;
    62 SampleLevel: SampleLevel, "hfwi", 0, ALL => Samples;
    63 SampleGrad: SampleGrad, "hfwi", 0, ALL => GradientSamples;
    64 SampleCmp: SampleCmp, "hf", 0, QUADS, GRADIENT => ComparisonSamples;
    65 SampleCmpLevelZero: SampleCmpLevelZero, "hf", 0, ALL => ComparisonSamples;
    66 TextureLoad: TextureLoad, "hfwi", 0, ALL => ResourceLoads;
    67 TextureStore: TextureStore, "hfwi", 0, ALL => ResourceStores;
    68 BufferLoad: BufferLoad, "hfwi", 0, ALL => ResourceLoads;
    69 BufferStore: BufferStore, "hfwi", 0, ALL => ResourceStores;
    70 BufferUpdateCounter: BufferUpdateCounter, "", 0, ALL => Atomics;
    71 CheckAccessFullyMapped: CheckAccessFullyMapped, "i", 0, ALL;
    72 GetDimensions: GetDimensions, "", 0, ALL;
    73 TextureGather: TextureGather, "hfwi", 0, ALL => Samples;
    74 TextureGatherCmp: TextureGatherCmp, "hfwi", 0, ALL => ComparisonSamples;
    75 Texture2DMSGetSamplePosition: Texture2DMSGetSamplePosition, "", 0, ALL;
    76 RenderTargetGetSamplePosition: RenderTargetGetSamplePosition, "", 0, PIXEL;
    77 RenderTargetGetSampleCount: RenderTargetGetSampleCount, "", 0, PIXEL;
    78 AtomicBinOp: AtomicBinOp, "li", 0, ALL => Atomics;
    79 AtomicCompareExchange: AtomicCompareExchange, "li", 0, ALL => Atomics;
    80 Barrier: Barrier, "", 0, ALL, BARRIER => Barriers;
    81 CalculateLOD: CalculateLOD, "f", 0, QUADS, GRADIENT;
    82 Discard: Discard, "", 0, PIXEL;
    83 DerivCoarseX: Unary, "hf<hf", 0, QUADS, GRADIENT;
    84 DerivCoarseY: Unary, "hf<hf", 0, QUADS, GRADIENT;
    85 DerivFineX: Unary, "hf<hf", 0, QUADS, GRADIENT;
    86 DerivFineY: Unary, "hf<hf", 0, QUADS, GRADIENT;
    87 EvalSnapped: EvalSnapped, "hf", 0, PIXEL;
    88 EvalSampleIndex: EvalSampleIndex, "hf", 0, PIXEL;
    89 EvalCentroid: EvalCentroid, "hf", 0, PIXEL;
    90 SampleIndex: SampleIndex, "i", 0, PIXEL;
    91 Coverage: Coverage, "i", 0, PIXEL;
    92 InnerCoverage: InnerCoverage, "i", 0, PIXEL;
    93 ThreadId: ThreadId, "i", 0, GROUPS;
    94 GroupId: GroupId, "i", 0, GROUPS;
    95 ThreadIdInGroup: ThreadIdInGroup, "i", 0, GROUPS;
    96 FlattenedThreadIdInGroup: FlattenedThreadIdInGroup, "i", 0, GROUPS;
    97 EmitStream: EmitStream, "", 0, GEOMETRY => Emits;
    98 CutStream: CutStream, "", 0, GEOMETRY => Cuts;
    99 EmitThenCutStream: EmitThenCutStream, "", 0, GEOMETRY => Emits Cuts;
    100 GSInstanceID: GSInstanceID, "i", 0, GEOMETRY;
    101 MakeDouble: MakeDouble, "d", 0, ALL;
    102 SplitDouble: SplitDouble, "d", 0, ALL;
    103 LoadOutputControlPoint: LoadOutputControlPoint, "hfwi", 0, PATCHES => SignatureLoads;
    104 LoadPatchConstant: LoadPatchConstant, "hfwi", 0, PATCHES => SignatureLoads;
    105 DomainLocation: DomainLocation, "f", 0, DOMAIN;
    106 StorePatchConstant: StorePatchConstant, "hfwi", 0, HULL => SignatureStores;
    107 OutputControlPointID: OutputControlPointID, "i", 0, HULL;
    108 PrimitiveID: PrimitiveID, "i", 0, PRIMITIVES;
    109 CycleCounterLegacy: CycleCounterLegacy, "", 0, ALL;
    110 WaveIsFirstLane: WaveIsFirstLane, "", 0, ALL, WAVE;
    111 WaveGetLaneIndex: WaveGetLaneIndex, "", 0, ALL, WAVE;
    112 WaveGetLaneCount: WaveGetLaneCount, "", 0, ALL, WAVE;
    113 WaveAnyTrue: WaveAnyTrue, "", 0, ALL, WAVE;
    114 WaveAllTrue: WaveAllTrue, "", 0, ALL, WAVE;
    115 WaveActiveAllEqual: WaveActiveAllEqual, "hfd18wil<hfd18wil", 0, ALL, WAVE;
    116 WaveActiveBallot: WaveActiveBallot, "", 0, ALL, WAVE;
    117 WaveReadLaneAt: WaveReadLaneAt, "hfd18wil<hfd18wil", 0, ALL, WAVE;
    118 WaveReadLaneFirst: WaveReadLaneFirst, "hfd18wil<hfd18wil", 0, ALL, WAVE;
    119 WaveActiveOp: WaveActiveOp, "hfd18wil<hfd18wil", 0, ALL, WAVE;
    120 WaveActiveBit: WaveActiveBit, "8wil<8wil", 0, ALL, WAVE;
    121 WavePrefixOp: WavePrefixOp, "hfd8wil<hfd8wil", 0, ALL, WAVE;
    122 QuadReadLaneAt: QuadReadLaneAt, "hfd18wil<hfd18wil", 0, QUADS, WAVE;
    123 QuadOp: QuadOp, "hfd8wil<hfd8wil", 0, QUADS, WAVE;
    124 BitcastI16toF16: BitcastI16toF16, "", 0, ALL;
    125 BitcastF16toI16: BitcastF16toI16, "", 0, ALL;
    126 BitcastI32toF32: BitcastI32toF32, "", 0, ALL;
    127 BitcastF32toI32: BitcastF32toI32, "", 0, ALL;
    128 BitcastI64toF64: BitcastI64toF64, "", 0, ALL;
    129 BitcastF64toI64: BitcastF64toI64, "", 0, ALL;
    130 LegacyF32ToF16: LegacyF32ToF16, "", 0, ALL;
    131 LegacyF16ToF32: LegacyF16ToF32, "", 0, ALL;
    132 LegacyDoubleToFloat: LegacyDoubleToFloat, "", 0, ALL;
    133 LegacyDoubleToSInt32: LegacyDoubleToSInt32, "", 0, ALL;
    134 LegacyDoubleToUInt32: LegacyDoubleToUInt32, "", 0, ALL;
    135 WaveAllBitCount: WaveAllOp, "", 0, ALL, WAVE;
    136 WavePrefixBitCount: WavePrefixBitCount, "", 0, ALL, WAVE;
    137 AttributeAtVertex: AttributeAtVertex, "hfiw", 1, PIXEL;
    138 ViewID: ViewID, "i", 1, GRAPHICS;
    139 RawBufferLoad: RawBufferLoad, "hfwidl", 2, ALL, TRANSLATED => ResourceLoads;
    140 RawBufferStore: RawBufferStore, "hfwidl", 2, ALL, TRANSLATED => ResourceStores;
    141 InstanceID: InstanceID, "i", 3, HITS;
    142 InstanceIndex: InstanceIndex, "i", 3, HITS;
    143 HitKind: HitKind, "i", 3, HITS;
    144 RayFlags: RayFlags, "i", 3, TRAVERSAL;
    145 DispatchRaysIndex: DispatchRaysIndex, "i", 3, RAYS;
    146 DispatchRaysDimensions: DispatchRaysDimensions, "i", 3, RAYS;
    147 WorldRayOrigin: WorldRayOrigin, "f", 3, TRAVERSAL;
    148 WorldRayDirection: WorldRayDirection, "f", 3, TRAVERSAL;
    149 ObjectRayOrigin: ObjectRayOrigin, "f", 3, HITS;
    150 ObjectRayDirection: ObjectRayDirection, "f", 3, HITS;
    151 ObjectToWorld: ObjectToWorld, "f", 3, HITS;
    152 WorldToObject: WorldToObject, "f", 3, HITS;
    153 RayTMin: RayTMin, "f", 3, TRAVERSAL;
    154 RayTCurrent: RayTCurrent, "f", 3, TRAVERSAL;
    155 IgnoreHit: IgnoreHit, "", 3, ANY_HIT;
    156 AcceptHitAndEndSearch: AcceptHitAndEndSearch, "", 3, ANY_HIT;
    157 TraceRay: TraceRay, "u", 3, TRACERS;
    158 ReportHit: ReportHit, "u", 3, INTERSECTION;
    159 CallShader: CallShader, "u", 3, CALLERS;
    160 CreateHandleForLib: CreateHandleForLib, "o", 3, ALL, TRANSLATED;
    161 PrimitiveIndex: PrimitiveIndex, "i", 3, HITS;
    162 Dot2AddHalf: Dot2AddHalf, "f", 4, ALL => Floats;
    163 Dot4AddI8Packed: Dot4AddPacked, "i", 4, ALL => Ints;
    164 Dot4AddU8Packed: Dot4AddPacked, "i", 4, ALL => Uints;
    165 WaveMatch: WaveMatch, "hfd8wil<hfd8wil", 5, ALL, WAVE;
    166 WaveMultiPrefixOp: WaveMultiPrefixOp, "hfd8wil<hfd8wil", 5, ALL, WAVE;
    167 WaveMultiPrefixBitCount: WaveMultiPrefixBitCount, "", 5, ALL, WAVE;
    168 SetMeshOutputCounts: SetMeshOutputCounts, "", 5, MESH;
    169 EmitIndices: EmitIndices, "", 5, MESH;
    170 GetMeshPayload: GetMeshPayload, "u", 5, MESH;
    171 StoreVertexOutput: StoreVertexOutput, "hfwi", 5, MESH => SignatureStores;
    172 StorePrimitiveOutput: StorePrimitiveOutput, "hfwi", 5, MESH => SignatureStores;
    173 DispatchMesh: DispatchMesh, "u", 5, AMPLIFICATION;
    174 WriteSamplerFeedback: WriteSamplerFeedback, "", 5, FEEDBACK_WRITERS, GRADIENT FEEDBACK => ResourceStores;
    175 WriteSamplerFeedbackBias: WriteSamplerFeedbackBias, "", 5, FEEDBACK_WRITERS, GRADIENT FEEDBACK =>
        ResourceStores;
    176 WriteSamplerFeedbackLevel: WriteSamplerFeedbackLevel, "", 5, ALL, FEEDBACK => ResourceStores;
    177 WriteSamplerFeedbackGrad: WriteSamplerFeedbackGrad, "", 5, ALL, FEEDBACK => ResourceStores;
    178 AllocateRayQuery: AllocateRayQuery, "", 5, ALL;
    179 RayQueryTraceRayInline "RayQuery_TraceRayInline": RayQueryTraceRayInline, "", 5, ALL;
    180 RayQueryProceed "RayQuery_Proceed": RayQueryProceed, "1", 5, ALL;
    181 RayQueryAbort "RayQuery_Abort": RayQueryAbort, "", 5, ALL;
    182 RayQueryCommitNonOpaqueTriangleHit "RayQuery_CommitNonOpaqueTriangleHit": RayQueryCommitNonOpaqueTriangleHit,
        "", 5, ALL;
    183 RayQueryCommitProceduralPrimitiveHit "RayQuery_CommitProceduralPrimitiveHit":
        RayQueryCommitProceduralPrimitiveHit, "", 5, ALL;
    184 RayQueryCommittedStatus "RayQuery_CommittedStatus": RayQueryStateScalar, "i", 5, ALL;
    185 RayQueryCandidateType "RayQuery_CandidateType": RayQueryStateScalar, "i", 5, ALL;
    186 RayQueryCandidateObjectToWorld3x4 "RayQuery_CandidateObjectToWorld3x4": RayQueryStateMatrix, "f", 5, ALL;
    187 RayQueryCandidateWorldToObject3x4 "RayQuery_CandidateWorldToObject3x4": RayQueryStateMatrix, "f", 5, ALL;
    188 RayQueryCommittedObjectToWorld3x4 "RayQuery_CommittedObjectToWorld3x4": RayQueryStateMatrix, "f", 5, ALL;
    189 RayQueryCommittedWorldToObject3x4 "RayQuery_CommittedWorldToObject3x4": RayQueryStateMatrix, "f", 5, ALL;
    190 RayQueryCandidateProceduralPrimitiveNonOpaque "RayQuery_CandidateProceduralPrimitiveNonOpaque":
        RayQueryStateScalar, "1", 5, ALL;
    191 RayQueryCandidateTriangleFrontFace "RayQuery_CandidateTriangleFrontFace": RayQueryStateScalar, "1", 5, ALL;
    192 RayQueryCommittedTriangleFrontFace "RayQuery_CommittedTriangleFrontFace": RayQueryStateScalar, "1", 5, ALL;
    193 RayQueryCandidateTriangleBarycentrics "RayQuery_CandidateTriangleBarycentrics": RayQueryStateVector, "f", 5,
        ALL;
    194 RayQueryCommittedTriangleBarycentrics "RayQuery_CommittedTriangleBarycentrics": RayQueryStateVector, "f", 5,
        ALL;
    195 RayQueryRayFlags "RayQuery_RayFlags": RayQueryStateScalar, "i", 5, ALL;
    196 RayQueryWorldRayOrigin "RayQuery_WorldRayOrigin": RayQueryStateVector, "f", 5, ALL;
    197 RayQueryWorldRayDirection "RayQuery_WorldRayDirection": RayQueryStateVector, "f", 5, ALL;
    198 RayQueryRayTMin "RayQuery_RayTMin": RayQueryStateScalar, "f", 5, ALL;
    199 RayQueryCandidateTriangleRayT "RayQuery_CandidateTriangleRayT": RayQueryStateScalar, "f", 5, ALL;
    200 RayQueryCommittedRayT "RayQuery_CommittedRayT": RayQueryStateScalar, "f", 5, ALL;
    201 RayQueryCandidateInstanceIndex "RayQuery_CandidateInstanceIndex": RayQueryStateScalar, "i", 5, ALL;
    202 RayQueryCandidateInstanceID "RayQuery_CandidateInstanceID": RayQueryStateScalar, "i", 5, ALL;
    203 RayQueryCandidateGeometryIndex "RayQuery_CandidateGeometryIndex": RayQueryStateScalar, "i", 5, ALL;
    204 RayQueryCandidatePrimitiveIndex "RayQuery_CandidatePrimitiveIndex": RayQueryStateScalar, "i", 5, ALL;
    205 RayQueryCandidateObjectRayOrigin "RayQuery_CandidateObjectRayOrigin": RayQueryStateVector, "f", 5, ALL;
    206 RayQueryCandidateObjectRayDirection "RayQuery_CandidateObjectRayDirection": RayQueryStateVector, "f", 5, ALL;
    207 RayQueryCommittedInstanceIndex "RayQuery_CommittedInstanceIndex": RayQueryStateScalar, "i", 5, ALL;
    208 RayQueryCommittedInstanceID "RayQuery_CommittedInstanceID": RayQueryStateScalar, "i", 5, ALL;
    209 RayQueryCommittedGeometryIndex "RayQuery_CommittedGeometryIndex": RayQueryStateScalar, "i", 5, ALL;
    210 RayQueryCommittedPrimitiveIndex "RayQuery_CommittedPrimitiveIndex": RayQueryStateScalar, "i", 5, ALL;
    211 RayQueryCommittedObjectRayOrigin "RayQuery_CommittedObjectRayOrigin": RayQueryStateVector, "f", 5, ALL;
    212 RayQueryCommittedObjectRayDirection "RayQuery_CommittedObjectRayDirection": RayQueryStateVector, "f", 5, ALL;
    213 GeometryIndex: GeometryIndex, "i", 5, HITS;
    214 RayQueryCandidateInstanceContributionToHitGroupIndex "RayQuery_CandidateInstanceContributionToHitGroupIndex":
        RayQueryStateScalar, "i", 5, ALL;
    215 RayQueryCommittedInstanceContributionToHitGroupIndex "RayQuery_CommittedInstanceContributionToHitGroupIndex":
        RayQueryStateScalar, "i", 5, ALL;
    216 AnnotateHandle: AnnotateHandle, "", 6, ALL, TRANSLATED;
    217 CreateHandleFromBinding: CreateHandleFromBinding, "", 6, ALL, TRANSLATED;
    218 CreateHandleFromHeap: CreateHandleFromHeap, "", 6, ALL;
    219 Unpack4x8: Unpack4x8, "iw", 6, ALL;
    220 Pack4x8: Pack4x8, "iw", 6, ALL;
    221 IsHelperLane: IsHelperLane, "1", 6, ALL;
    222 QuadVote: QuadVote, "1", 7, QUADS, WAVE TRANSLATED;
    223 TextureGatherRaw: TextureGatherRaw, "wil", 7, ALL => Samples;
    224 SampleCmpLevel: SampleCmpLevel, "hf", 7, ALL => ComparisonSamples;
    225 TextureStoreSample: TextureStoreSample, "hfwi", 7, ALL => ResourceStores;
    238 AllocateNodeOutputRecords: AllocateNodeOutputRecords, "", 8, NODE;
    239 GetNodeRecordPtr: GetNodeRecordPtr, "u", 8, NODE;
    240 IncrementOutputCount: IncrementOutputCount, "", 8, NODE;
    241 OutputComplete: OutputComplete, "", 8, NODE;
    242 GetInputRecordCount: GetInputRecordCount, "", 8, NODE;
    243 FinishedCrossGroupSharing: FinishedCrossGroupSharing, "", 8, NODE;
    244 BarrierByMemoryType: BarrierByMemoryType, "", 8, ALL, BARRIER => Barriers;
    245 BarrierByMemoryHandle: BarrierByMemoryHandle, "", 8, ALL, BARRIER => Barriers;
    246 BarrierByNodeRecordHandle: BarrierByNodeRecordHandle, "", 8, NODE, BARRIER => Barriers;
    247 CreateNodeOutputHandle: CreateNodeOutputHandle, "", 8, NODE;
    248 IndexNodeHandle: IndexNodeHandle, "", 8, NODE;
    249 AnnotateNodeHandle: AnnotateNodeHandle, "", 8, NODE;
    250 CreateNodeInputRecordHandle: CreateNodeInputRecordHandle, "", 8, NODE;
    251 AnnotateNodeRecordHandle: AnnotateNodeRecordHandle, "", 8, NODE;
    252 NodeOutputIsValid: NodeOutputIsValid, "", 8, NODE;
    253 GetRemainingRecursionLevels: GetRemainingRecursionLevels, "", 8, NODE;
    254 SampleCmpGrad: SampleCmpGrad, "hf", 8, ALL => ComparisonSamples;
    255 SampleCmpBias: SampleCmpBias, "hf", 8, QUADS, GRADIENT => ComparisonSamples;
    256 StartVertexLocation: StartVertexLocation, "i", 8, VERTEX;
    257 StartInstanceLocation: StartInstanceLocation, "i", 8, VERTEX;
    258 AllocateRayQuery2: AllocateRayQuery2, "", 9, ALL;
    262 HitObjectTraceRay "HitObject_TraceRay": HitObjectTraceRay, "u", 9, TRACERS;
    263 HitObjectFromRayQuery "HitObject_FromRayQuery": HitObjectFromRayQuery, "", 9, TRACERS;
    264 HitObjectFromRayQueryWithAttrs "HitObject_FromRayQueryWithAttrs": HitObjectFromRayQueryWithAttrs, "u", 9,
        TRACERS;
    265 HitObjectMakeMiss "HitObject_MakeMiss": HitObjectMakeMiss, "", 9, TRACERS;
    266 HitObjectMakeNop "HitObject_MakeNop": HitObjectMakeNop, "", 9, TRACERS;
    267 HitObjectInvoke "HitObject_Invoke": HitObjectInvoke, "u", 9, TRACERS;
    268 MaybeReorderThread: MaybeReorderThread, "", 9, RAY_GENERATION;
    269 HitObjectIsMiss "HitObject_IsMiss": HitObjectStateScalar, "1", 9, TRACERS;
    270 HitObjectIsHit "HitObject_IsHit": HitObjectStateScalar, "1", 9, TRACERS;
    271 HitObjectIsNop "HitObject_IsNop": HitObjectStateScalar, "1", 9, TRACERS;
    272 HitObjectRayFlags "HitObject_RayFlags": HitObjectStateScalar, "i", 9, TRACERS;
    273 HitObjectRayTMin "HitObject_RayTMin": HitObjectStateScalar, "f", 9, TRACERS;
    274 HitObjectRayTCurrent "HitObject_RayTCurrent": HitObjectStateScalar, "f", 9, TRACERS;
    275 HitObjectWorldRayOrigin "HitObject_WorldRayOrigin": HitObjectStateVector, "f", 9, TRACERS;
    276 HitObjectWorldRayDirection "HitObject_WorldRayDirection": HitObjectStateVector, "f", 9, TRACERS;
    277 HitObjectObjectRayOrigin "HitObject_ObjectRayOrigin": HitObjectStateVector, "f", 9, TRACERS;
    278 HitObjectObjectRayDirection "HitObject_ObjectRayDirection": HitObjectStateVector, "f", 9, TRACERS;
    279 HitObjectObjectToWorld3x4 "HitObject_ObjectToWorld3x4": HitObjectStateMatrix, "f", 9, TRACERS;
    280 HitObjectWorldToObject3x4 "HitObject_WorldToObject3x4": HitObjectStateMatrix, "f", 9, TRACERS;
    281 HitObjectGeometryIndex "HitObject_GeometryIndex": HitObjectStateScalar, "i", 9, TRACERS;
    282 HitObjectInstanceIndex "HitObject_InstanceIndex": HitObjectStateScalar, "i", 9, TRACERS;
    283 HitObjectInstanceID "HitObject_InstanceID": HitObjectStateScalar, "i", 9, TRACERS;
    284 HitObjectPrimitiveIndex "HitObject_PrimitiveIndex": HitObjectStateScalar, "i", 9, TRACERS;
    285 HitObjectHitKind "HitObject_HitKind": HitObjectStateScalar, "i", 9, TRACERS;
    286 HitObjectShaderTableIndex "HitObject_ShaderTableIndex": HitObjectStateScalar, "i", 9, TRACERS;
    287 HitObjectSetShaderTableIndex "HitObject_SetShaderTableIndex": HitObjectSetShaderTableIndex, "", 9, TRACERS;
    288 HitObjectLoadLocalRootTableConstant "HitObject_LoadLocalRootTableConstant": HitObjectLoadLocalRootTableConstant,
        "", 9, TRACERS;
    289 HitObjectAttributes "HitObject_Attributes": HitObjectAttributes, "u", 9, TRACERS;
    303 RawBufferVectorLoad: RawBufferVectorLoad, "hfwidl<hfwidl", 9, ALL => ResourceLoads;
    304 RawBufferVectorStore: RawBufferVectorStore, "hfwidl<hfwidl", 9, ALL => ResourceStores;
    309 VectorReduceAnd: VectorReduce, "<18wil", 9, ALL => Ints Uints;
    310 VectorReduceOr: VectorReduce, "<18wil", 9, ALL => Ints Uints;
    311 FDot: Dot, "<hf", 9, ALL => Floats;
}
