//! The DXIL operation that the [recipe](Intrinsic::recipe) of an intrinsic is carried out with.

use hlslc_dxil::DxilOp;
use hlslc_spec::intrinsic::Intrinsic;

/// A row with no arrow is for an operation that has the name of its intrinsic.
macro_rules! operations {
    ($($($intrinsic:ident)|+ $(=> $op:ident)?;)*) => {
        /// `None` if the recipe needs none, or chooses its own.
        pub fn operation(intrinsic: Intrinsic) -> Option<DxilOp> {
            match intrinsic {
                $($(Intrinsic::$intrinsic)|+ => Some(operations!(@first $($op)? $($intrinsic)+)),)*
                _ => None,
            }
        }
    };
    (@first $op:ident $($rest:ident)*) => { DxilOp::$op };
}

operations! {
    Ddx | DdxCoarse => DerivCoarseX;
    DdxFine => DerivFineX;
    Ddy | DdyCoarse => DerivCoarseY;
    DdyFine => DerivFineY;
    EvaluateAttributeAtSample => EvalSampleIndex;
    EvaluateAttributeCentroid => EvalCentroid;
    EvaluateAttributeSnapped => EvalSnapped;
    GetAttributeAtVertex => AttributeAtVertex;
    GetRenderTargetSampleCount => RenderTargetGetSampleCount;
    GetRenderTargetSamplePosition => RenderTargetGetSamplePosition;
    WaveIsFirstLane;
    WaveGetLaneCount;
    WaveGetLaneIndex;
    WaveActiveAllEqual;
    WaveActiveAllTrue => WaveAllTrue;
    WaveActiveAnyTrue => WaveAnyTrue;
    WaveActiveBallot;
    WaveActiveCountBits => WaveAllBitCount;
    WavePrefixCountBits => WavePrefixBitCount;
    WaveMultiPrefixCountBits => WaveMultiPrefixBitCount;
    WaveReadLaneAt;
    WaveReadLaneFirst;
    QuadReadLaneAt;
    AcceptHitAndEndSearch;
    IgnoreHit;
    CallShader;
    ReportHit;
    TraceRay;
    DispatchRaysDimensions;
    DispatchRaysIndex;
    GeometryIndex;
    HitKind;
    InstanceID;
    InstanceIndex;
    PrimitiveIndex;
    RayFlags;
    RayTCurrent;
    RayTMin;
    ObjectRayDirection;
    ObjectRayOrigin;
    WorldRayDirection;
    WorldRayOrigin;
    ObjectToWorld | ObjectToWorld3x4 | ObjectToWorld4x3 => ObjectToWorld;
    WorldToObject | WorldToObject3x4 | WorldToObject4x3 => WorldToObject;
    GetRemainingRecursionLevels;
    MakeNop => HitObjectMakeNop;
    MakeMiss => HitObjectMakeMiss;
    TraceHit => HitObjectTraceRay;
    InvokeHit => HitObjectInvoke;
    Sample;
    SampleBias;
    SampleCmp;
    SampleCmpLevelZero;
    SampleCmpBias;
    SampleCmpGrad;
    SampleCmpLevel;
    SampleGrad;
    SampleLevel;
    Gather | GatherRed | GatherGreen | GatherBlue | GatherAlpha => TextureGather;
    GatherCmp | GatherCmpRed | GatherCmpGreen | GatherCmpBlue | GatherCmpAlpha => TextureGatherCmp;
    GatherRaw => TextureGatherRaw;
    GetSamplePosition => Texture2DMSGetSamplePosition;
    WriteSamplerFeedback;
    WriteSamplerFeedbackBias;
    WriteSamplerFeedbackGrad;
    WriteSamplerFeedbackLevel;
    IsHit => HitObjectIsHit;
    IsMiss => HitObjectIsMiss;
    IsNop => HitObjectIsNop;
    GetRayFlags => HitObjectRayFlags;
    GetRayTMin => HitObjectRayTMin;
    GetRayTCurrent => HitObjectRayTCurrent;
    GetWorldRayOrigin => HitObjectWorldRayOrigin;
    GetWorldRayDirection => HitObjectWorldRayDirection;
    GetObjectRayOrigin => HitObjectObjectRayOrigin;
    GetObjectRayDirection => HitObjectObjectRayDirection;
    GetObjectToWorld3x4 | GetObjectToWorld4x3 => HitObjectObjectToWorld3x4;
    GetWorldToObject3x4 | GetWorldToObject4x3 => HitObjectWorldToObject3x4;
    GetGeometryIndex => HitObjectGeometryIndex;
    GetInstanceIndex => HitObjectInstanceIndex;
    GetInstanceID => HitObjectInstanceID;
    GetPrimitiveIndex => HitObjectPrimitiveIndex;
    GetHitKind => HitObjectHitKind;
    GetShaderTableIndex => HitObjectShaderTableIndex;
    LoadLocalRootTableConstant => HitObjectLoadLocalRootTableConstant;
    Count => GetInputRecordCount;
    FinishedCrossGroupSharing;
    GetGroupNodeOutputRecords | GetThreadNodeOutputRecords => AllocateNodeOutputRecords;
    IsValid => NodeOutputIsValid;
    GroupIncrementOutputCount | ThreadIncrementOutputCount => IncrementOutputCount;
    OutputComplete;
    TraceRayInline => RayQueryTraceRayInline;
    QueryProceed => RayQueryProceed;
    QueryAbort => RayQueryAbort;
    CommitNonOpaqueTriangleHit => RayQueryCommitNonOpaqueTriangleHit;
    CommitProceduralPrimitiveHit => RayQueryCommitProceduralPrimitiveHit;
    QueryRayFlags => RayQueryRayFlags;
    QueryRayTMin => RayQueryRayTMin;
    QueryWorldRayDirection => RayQueryWorldRayDirection;
    QueryWorldRayOrigin => RayQueryWorldRayOrigin;
    CandidateGeometryIndex => RayQueryCandidateGeometryIndex;
    CandidateInstanceContributionToHitGroupIndex => RayQueryCandidateInstanceContributionToHitGroupIndex;
    CandidateInstanceID => RayQueryCandidateInstanceID;
    CandidateInstanceIndex => RayQueryCandidateInstanceIndex;
    CandidateObjectRayDirection => RayQueryCandidateObjectRayDirection;
    CandidateObjectRayOrigin => RayQueryCandidateObjectRayOrigin;
    CandidateObjectToWorld3x4 | CandidateObjectToWorld4x3 => RayQueryCandidateObjectToWorld3x4;
    CandidatePrimitiveIndex => RayQueryCandidatePrimitiveIndex;
    CandidateProceduralPrimitiveNonOpaque => RayQueryCandidateProceduralPrimitiveNonOpaque;
    CandidateTriangleBarycentrics => RayQueryCandidateTriangleBarycentrics;
    CandidateTriangleFrontFace => RayQueryCandidateTriangleFrontFace;
    CandidateTriangleRayT => RayQueryCandidateTriangleRayT;
    CandidateType => RayQueryCandidateType;
    CandidateWorldToObject3x4 | CandidateWorldToObject4x3 => RayQueryCandidateWorldToObject3x4;
    CommittedGeometryIndex => RayQueryCommittedGeometryIndex;
    CommittedInstanceContributionToHitGroupIndex => RayQueryCommittedInstanceContributionToHitGroupIndex;
    CommittedInstanceID => RayQueryCommittedInstanceID;
    CommittedInstanceIndex => RayQueryCommittedInstanceIndex;
    CommittedObjectRayDirection => RayQueryCommittedObjectRayDirection;
    CommittedObjectRayOrigin => RayQueryCommittedObjectRayOrigin;
    CommittedObjectToWorld3x4 | CommittedObjectToWorld4x3 => RayQueryCommittedObjectToWorld3x4;
    CommittedPrimitiveIndex => RayQueryCommittedPrimitiveIndex;
    CommittedRayT => RayQueryCommittedRayT;
    CommittedStatus => RayQueryCommittedStatus;
    CommittedTriangleBarycentrics => RayQueryCommittedTriangleBarycentrics;
    CommittedTriangleFrontFace => RayQueryCommittedTriangleFrontFace;
    CommittedWorldToObject3x4 | CommittedWorldToObject4x3 => RayQueryCommittedWorldToObject3x4;
}
