//! One row per class of operation: the `dx.op.*` function that its operations share.
//!
//! A row gives the function's name, its memory effects, and its parameters after the opcode, under the names that
//! listings print.

use super::{ClassInfo, Memory, Operand, OperandType};

macro_rules! classes {
    ($($class:ident $name:literal $memory:ident ($($($parameter:ident)+: $ty:ident $(= $operand:ident)?),*)
        -> $result:ident;)*) => {
        /// A family of operations that are calls of one overloaded function.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum OpClass { $($class),* }

        pub(super) static CLASSES: [ClassInfo; OpClass::COUNT] = [$(ClassInfo {
            name: $name,
            memory: Memory::$memory,
            result: OperandType::$result,
            groups: &[$((&[$(stringify!($parameter)),+], OperandType::$ty, classes!(@operand $($operand)?))),*],
        }),*];

        impl OpClass {
            pub const COUNT: usize = [$(OpClass::$class),*].len();
        }
    };
    (@operand) => { Operand::Any };
    (@operand $operand:ident) => { Operand::$operand };
}

classes! {
    TempRegLoad "tempRegLoad" ReadOnly (index: I32) -> Overload;
    TempRegStore "tempRegStore" ReadWrite (index: I32, value: Overload) -> Void;
    MinPrecXRegLoad "minPrecXRegLoad" ReadOnly (regIndex: F32Pointer, index: I32, component: I8) -> Overload;
    MinPrecXRegStore "minPrecXRegStore" ReadWrite (regIndex: F32Pointer, index: I32, component: I8, value: Overload) ->
        Void;
    LoadInput "loadInput" Pure (inputSigId rowIndex: I32, colIndex: I8, gsVertexAxis: I32) -> Overload;
    StoreOutput "storeOutput" ReadWrite (outputSigId rowIndex: I32, colIndex: I8, value: Overload) -> Void;
    Unary "unary" Pure (value: Overload) -> Overload;
    IsSpecialFloat "isSpecialFloat" Pure (value: Overload) -> OverloadI1;
    UnaryBits "unaryBits" Pure (value: Overload) -> OverloadI32;
    Binary "binary" Pure (a b: Overload) -> Overload;
    BinaryWithTwoOuts "binaryWithTwoOuts" Pure (a b: Overload) -> TwoI32;
    BinaryWithCarryOrBorrow "binaryWithCarryOrBorrow" Pure (a b: Overload) -> I32Carry;
    Tertiary "tertiary" Pure (a b c: Overload) -> Overload;
    Quaternary "quaternary" Pure (width offset value replacedValue: Overload) -> Overload;
    Dot2 "dot2" Pure (ax ay bx by: Overload) -> Overload;
    Dot3 "dot3" Pure (ax ay az bx by bz: Overload) -> Overload;
    Dot4 "dot4" Pure (ax ay az aw bx by bz bw: Overload) -> Overload;
    CreateHandle "createHandle" ReadOnly (resourceClass: I8 = Immediate, rangeId: I32 = Immediate, index: I32,
        nonUniformIndex: I1 = Immediate) -> Handle;
    CBufferLoad "cbufferLoad" ReadOnly (handle: Handle, byteOffset: I32, alignment: I32 = Immediate) -> Overload;
    CBufferLoadLegacy "cbufferLoadLegacy" ReadOnly (handle: Handle, regIndex: I32) -> CBufRet;
    Sample "sample" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1 offset2: I32,
        clamp: F32) -> ResRet;
    SampleBias "sampleBias" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1 offset2:
        I32, bias clamp: F32) -> ResRet;
    SampleLevel "sampleLevel" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1 offset2:
        I32, LOD: F32) -> ResRet;
    SampleGrad "sampleGrad" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1 offset2:
        I32, ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp: F32) -> ResRet;
    SampleCmp "sampleCmp" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1 offset2: I32,
        compareValue clamp: F32) -> ResRet;
    SampleCmpLevelZero "sampleCmpLevelZero" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0
        offset1 offset2: I32, compareValue: F32) -> ResRet;
    TextureLoad "textureLoad" ReadOnly (srv: Handle, mipLevelOrSampleCount coord0 coord1 coord2 offset0 offset1 offset2:
        I32) -> ResRet;
    TextureStore "textureStore" ReadWrite (srv: Handle, coord0 coord1 coord2: I32, value0 value1 value2 value3:
        Overload, mask: I8) -> Void;
    BufferLoad "bufferLoad" ReadOnly (srv: Handle, index wot: I32) -> ResRet;
    BufferStore "bufferStore" ReadWrite (uav: Handle, coord0 coord1: I32, value0 value1 value2 value3: Overload, mask:
        I8) -> Void;
    BufferUpdateCounter "bufferUpdateCounter" ReadWrite (uav: Handle, inc: I8) -> I32;
    CheckAccessFullyMapped "checkAccessFullyMapped" ReadOnly (status: Overload) -> I1;
    GetDimensions "getDimensions" ReadOnly (handle: Handle, mipLevel: I32) -> Dimensions;
    TextureGather "textureGather" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1
        channel: I32) -> ResRet;
    TextureGatherCmp "textureGatherCmp" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1
        channel: I32, compareValue: F32) -> ResRet;
    Texture2DMSGetSamplePosition "texture2DMSGetSamplePosition" ReadOnly (srv: Handle, index: I32) -> SamplePos;
    RenderTargetGetSamplePosition "renderTargetGetSamplePosition" ReadOnly (index: I32) -> SamplePos;
    RenderTargetGetSampleCount "renderTargetGetSampleCount" ReadOnly () -> I32;
    AtomicBinOp "atomicBinOp" ReadWrite (handle: Handle, atomicOp offset0 offset1 offset2: I32, newValue: Overload) ->
        Overload;
    AtomicCompareExchange "atomicCompareExchange" ReadWrite (handle: Handle, offset0 offset1 offset2: I32, compareValue
        newValue: Overload) -> Overload;
    Barrier "barrier" NoDuplicate (barrierMode: I32 = Immediate) -> Void;
    CalculateLOD "calculateLOD" ReadOnly (handle sampler: Handle, coord0 coord1 coord2: Overload, clamped: I1) -> F32;
    Discard "discard" ReadWrite (condition: I1) -> Void;
    EvalSnapped "evalSnapped" Pure (inputSigId inputRowIndex: I32, inputColIndex: I8, offsetX offsetY: I32) -> Overload;
    EvalSampleIndex "evalSampleIndex" Pure (inputSigId inputRowIndex: I32, inputColIndex: I8, sampleIndex: I32) ->
        Overload;
    EvalCentroid "evalCentroid" Pure (inputSigId inputRowIndex: I32, inputColIndex: I8) -> Overload;
    SampleIndex "sampleIndex" Pure () -> Overload;
    Coverage "coverage" Pure () -> Overload;
    InnerCoverage "innerCoverage" Pure () -> Overload;
    ThreadId "threadId" Pure (component: I32) -> Overload;
    GroupId "groupId" Pure (component: I32) -> Overload;
    ThreadIdInGroup "threadIdInGroup" Pure (component: I32) -> Overload;
    FlattenedThreadIdInGroup "flattenedThreadIdInGroup" Pure () -> Overload;
    EmitStream "emitStream" ReadWrite (streamId: I8) -> Void;
    CutStream "cutStream" ReadWrite (streamId: I8) -> Void;
    EmitThenCutStream "emitThenCutStream" ReadWrite (streamId: I8) -> Void;
    GSInstanceID "gsInstanceID" Pure () -> Overload;
    MakeDouble "makeDouble" Pure (lo hi: I32) -> Overload;
    SplitDouble "splitDouble" Pure (value: Overload) -> SplitDouble;
    LoadOutputControlPoint "loadOutputControlPoint" Pure (inputSigId row: I32, col: I8, index: I32) -> Overload;
    LoadPatchConstant "loadPatchConstant" Pure (inputSigId row: I32, col: I8) -> Overload;
    DomainLocation "domainLocation" Pure (component: I8 = Immediate) -> Overload;
    StorePatchConstant "storePatchConstant" ReadWrite (outputSigID row: I32, col: I8, value: Overload) -> Void;
    OutputControlPointID "outputControlPointID" Pure () -> Overload;
    PrimitiveID "primitiveID" Pure () -> Overload;
    CycleCounterLegacy "cycleCounterLegacy" ReadWrite () -> TwoI32;
    WaveIsFirstLane "waveIsFirstLane" ReadWrite () -> I1;
    WaveGetLaneIndex "waveGetLaneIndex" ReadOnly () -> I32;
    WaveGetLaneCount "waveGetLaneCount" Pure () -> I32;
    WaveAnyTrue "waveAnyTrue" ReadWrite (cond: I1) -> I1;
    WaveAllTrue "waveAllTrue" ReadWrite (cond: I1) -> I1;
    WaveActiveAllEqual "waveActiveAllEqual" ReadWrite (value: Overload) -> OverloadI1;
    WaveActiveBallot "waveActiveBallot" ReadWrite (cond: I1) -> FourI32;
    WaveReadLaneAt "waveReadLaneAt" ReadWrite (value: Overload, lane: I32) -> Overload;
    WaveReadLaneFirst "waveReadLaneFirst" ReadWrite (value: Overload) -> Overload;
    WaveActiveOp "waveActiveOp" ReadWrite (value: Overload, op sop: I8 = Immediate) -> Overload;
    WaveActiveBit "waveActiveBit" ReadWrite (value: Overload, op: I8 = Immediate) -> Overload;
    WavePrefixOp "wavePrefixOp" ReadWrite (value: Overload, op sop: I8 = Immediate) -> Overload;
    QuadReadLaneAt "quadReadLaneAt" ReadWrite (value: Overload, quadLane: I32) -> Overload;
    QuadOp "quadOp" ReadWrite (value: Overload, op: I8 = Immediate) -> Overload;
    BitcastI16toF16 "bitcastI16toF16" Pure (value: I16) -> F16;
    BitcastF16toI16 "bitcastF16toI16" Pure (value: F16) -> I16;
    BitcastI32toF32 "bitcastI32toF32" Pure (value: I32) -> F32;
    BitcastF32toI32 "bitcastF32toI32" Pure (value: F32) -> I32;
    BitcastI64toF64 "bitcastI64toF64" Pure (value: I64) -> F64;
    BitcastF64toI64 "bitcastF64toI64" Pure (value: F64) -> I64;
    LegacyF32ToF16 "legacyF32ToF16" Pure (value: F32) -> I32;
    LegacyF16ToF32 "legacyF16ToF32" Pure (value: I32) -> F32;
    LegacyDoubleToFloat "legacyDoubleToFloat" Pure (value: F64) -> F32;
    LegacyDoubleToSInt32 "legacyDoubleToSInt32" Pure (value: F64) -> I32;
    LegacyDoubleToUInt32 "legacyDoubleToUInt32" Pure (value: F64) -> I32;
    WaveAllOp "waveAllOp" ReadWrite (value: I1) -> I32;
    WavePrefixBitCount "wavePrefixOp" ReadWrite (value: I1) -> I32;
    AttributeAtVertex "attributeAtVertex" Pure (inputSigId inputRowIndex: I32, inputColIndex VertexID: I8) -> Overload;
    ViewID "viewID" Pure () -> Overload;
    RawBufferLoad "rawBufferLoad" ReadOnly (srv: Handle, index elementOffset: I32, mask: I8 = Immediate, alignment: I32
        = Immediate) -> ResRet;
    RawBufferStore "rawBufferStore" ReadWrite (uav: Handle, index elementOffset: I32, value0 value1 value2 value3:
        Overload, mask: I8 = Immediate, alignment: I32 = Immediate) -> Void;
    InstanceID "instanceID" Pure () -> Overload;
    InstanceIndex "instanceIndex" Pure () -> Overload;
    HitKind "hitKind" Pure () -> Overload;
    RayFlags "rayFlags" Pure () -> Overload;
    DispatchRaysIndex "dispatchRaysIndex" Pure (col: I8) -> Overload;
    DispatchRaysDimensions "dispatchRaysDimensions" Pure (col: I8) -> Overload;
    WorldRayOrigin "worldRayOrigin" Pure (col: I8) -> Overload;
    WorldRayDirection "worldRayDirection" Pure (col: I8) -> Overload;
    ObjectRayOrigin "objectRayOrigin" Pure (col: I8) -> Overload;
    ObjectRayDirection "objectRayDirection" Pure (col: I8) -> Overload;
    ObjectToWorld "objectToWorld" Pure (row: I32, col: I8) -> Overload;
    WorldToObject "worldToObject" Pure (row: I32, col: I8) -> Overload;
    RayTMin "rayTMin" Pure () -> Overload;
    RayTCurrent "rayTCurrent" ReadOnly () -> Overload;
    IgnoreHit "ignoreHit" NoReturn () -> Void;
    AcceptHitAndEndSearch "acceptHitAndEndSearch" NoReturn () -> Void;
    TraceRay "traceRay" ReadWrite (AccelerationStructure: Handle, RayFlags InstanceInclusionMask
        RayContributionToHitGroupIndex MultiplierForGeometryContributionToShaderIndex MissShaderIndex: I32, Origin_X
        Origin_Y Origin_Z TMin Direction_X Direction_Y Direction_Z TMax: F32, payload: Overload) -> Void;
    ReportHit "reportHit" ReadWrite (THit: F32, HitKind: I32, Attributes: Overload) -> I1;
    CallShader "callShader" ReadWrite (ShaderIndex: I32, Parameter: Overload) -> Void;
    CreateHandleForLib "createHandleForLib" ReadOnly (Resource: Overload) -> Handle;
    PrimitiveIndex "primitiveIndex" Pure () -> Overload;
    Dot2AddHalf "dot2AddHalf" Pure (acc: Overload, ax ay bx by: F16) -> Overload;
    Dot4AddPacked "dot4AddPacked" Pure (acc: Overload, a b: I32) -> Overload;
    WaveMatch "waveMatch" ReadWrite (value: Overload) -> FourI32;
    WaveMultiPrefixOp "waveMultiPrefixOp" ReadWrite (value: Overload, mask0 mask1 mask2 mask3: I32, op sop: I8 =
        Immediate) -> Overload;
    WaveMultiPrefixBitCount "waveMultiPrefixBitCount" ReadWrite (value: I1, mask0 mask1 mask2 mask3: I32) -> I32;
    SetMeshOutputCounts "setMeshOutputCounts" ReadWrite (numVertices numPrimitives: I32) -> Void;
    EmitIndices "emitIndices" ReadWrite (PrimitiveIndex VertexIndex0 VertexIndex1 VertexIndex2: I32) -> Void;
    GetMeshPayload "getMeshPayload" ReadOnly () -> Overload;
    StoreVertexOutput "storeVertexOutput" ReadWrite (outputSigId rowIndex: I32, colIndex: I8, value: Overload,
        vertexIndex: I32) -> Void;
    StorePrimitiveOutput "storePrimitiveOutput" ReadWrite (outputSigId rowIndex: I32, colIndex: I8, value: Overload,
        primitiveIndex: I32) -> Void;
    DispatchMesh "dispatchMesh" ReadWrite (threadGroupCountX threadGroupCountY threadGroupCountZ: I32, payload:
        Overload) -> Void;
    WriteSamplerFeedback "writeSamplerFeedback" ReadWrite (feedbackTex sampledTex sampler: Handle, c0 c1 c2 c3 clamp:
        F32) -> Void;
    WriteSamplerFeedbackBias "writeSamplerFeedbackBias" ReadWrite (feedbackTex sampledTex sampler: Handle, c0 c1 c2 c3
        bias clamp: F32) -> Void;
    WriteSamplerFeedbackLevel "writeSamplerFeedbackLevel" ReadWrite (feedbackTex sampledTex sampler: Handle, c0 c1 c2 c3
        lod: F32) -> Void;
    WriteSamplerFeedbackGrad "writeSamplerFeedbackGrad" ReadWrite (feedbackTex sampledTex sampler: Handle, c0 c1 c2 c3
        ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp: F32) -> Void;
    AllocateRayQuery "allocateRayQuery" ReadWrite (constRayFlags: I32 = Immediate) -> I32;
    RayQueryTraceRayInline "rayQuery_TraceRayInline" ReadWrite (rayQueryHandle: I32, accelerationStructure: Handle,
        rayFlags instanceInclusionMask: I32, origin_X origin_Y origin_Z tMin direction_X direction_Y direction_Z tMax:
        F32) -> Void;
    RayQueryProceed "rayQuery_Proceed" ReadWrite (rayQueryHandle: I32) -> Overload;
    RayQueryAbort "rayQuery_Abort" ReadWrite (rayQueryHandle: I32) -> Void;
    RayQueryCommitNonOpaqueTriangleHit "rayQuery_CommitNonOpaqueTriangleHit" ReadWrite (rayQueryHandle: I32) -> Void;
    RayQueryCommitProceduralPrimitiveHit "rayQuery_CommitProceduralPrimitiveHit" ReadWrite (rayQueryHandle: I32, t: F32)
        -> Void;
    RayQueryStateScalar "rayQuery_StateScalar" ReadOnly (rayQueryHandle: I32) -> Overload;
    RayQueryStateMatrix "rayQuery_StateMatrix" ReadOnly (rayQueryHandle row: I32, col: I8) -> Overload;
    RayQueryStateVector "rayQuery_StateVector" ReadOnly (rayQueryHandle: I32, component: I8 = Immediate) -> Overload;
    GeometryIndex "geometryIndex" Pure () -> Overload;
    AnnotateHandle "annotateHandle" Pure (res: Handle, props: ResourceProperties = Immediate) -> Handle;
    CreateHandleFromBinding "createHandleFromBinding" Pure (bind: ResBind = Immediate, index: I32, nonUniformIndex: I1 =
        Immediate) -> Handle;
    CreateHandleFromHeap "createHandleFromHeap" Pure (index: I32, samplerHeap nonUniformIndex: I1 = Immediate) ->
        Handle;
    Unpack4x8 "unpack4x8" Pure (unpackMode: I8, pk: I32) -> FourOverload;
    Pack4x8 "pack4x8" Pure (packMode: I8, x y z w: Overload) -> I32;
    IsHelperLane "isHelperLane" ReadOnly () -> Overload;
    QuadVote "quadVote" ReadWrite (cond: I1, op: I8 = Immediate) -> OverloadI1;
    TextureGatherRaw "textureGatherRaw" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0
        offset1: I32) -> ResRet;
    SampleCmpLevel "sampleCmpLevel" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1
        offset2: I32, compareValue lod: F32) -> ResRet;
    TextureStoreSample "textureStoreSample" ReadWrite (srv: Handle, coord0 coord1 coord2: I32, value0 value1 value2
        value3: Overload, mask: I8 = Immediate, sampleIdx: I32) -> Void;
    AllocateNodeOutputRecords "allocateNodeOutputRecords" ReadWrite (output: NodeHandle, numRecords: I32, perThread: I1
        = Immediate) -> NodeRecordHandle;
    GetNodeRecordPtr "getNodeRecordPtr" Pure (recordhandle: NodeRecordHandle, arrayIndex: I32) -> Overload;
    IncrementOutputCount "incrementOutputCount" ReadWrite (output: NodeHandle, count: I32, perThread: I1 = Immediate) ->
        Void;
    OutputComplete "outputComplete" ReadWrite (output: NodeRecordHandle) -> Void;
    GetInputRecordCount "getInputRecordCount" ReadOnly (input: NodeRecordHandle) -> I32;
    FinishedCrossGroupSharing "finishedCrossGroupSharing" ReadWrite (input: NodeRecordHandle) -> I1;
    BarrierByMemoryType "barrierByMemoryType" NoDuplicate (MemoryTypeFlags SemanticFlags: I32 = Immediate) -> Void;
    BarrierByMemoryHandle "barrierByMemoryHandle" NoDuplicate (object: Handle, SemanticFlags: I32 = Immediate) -> Void;
    BarrierByNodeRecordHandle "barrierByNodeRecordHandle" NoDuplicate (object: NodeRecordHandle, SemanticFlags: I32 =
        Immediate) -> Void;
    CreateNodeOutputHandle "createNodeOutputHandle" Pure (MetadataIdx: I32 = Immediate) -> NodeHandle;
    IndexNodeHandle "indexNodeHandle" Pure (NodeOutputHandle: NodeHandle, ArrayIndex: I32) -> NodeHandle;
    AnnotateNodeHandle "annotateNodeHandle" Pure (node: NodeHandle, props: NodeInfo = Immediate) -> NodeHandle;
    CreateNodeInputRecordHandle "createNodeInputRecordHandle" Pure (MetadataIdx: I32 = Immediate) -> NodeRecordHandle;
    AnnotateNodeRecordHandle "annotateNodeRecordHandle" Pure (noderecord: NodeRecordHandle, props: NodeRecordInfo =
        Immediate) -> NodeRecordHandle;
    NodeOutputIsValid "nodeOutputIsValid" ReadOnly (output: NodeHandle) -> I1;
    GetRemainingRecursionLevels "getRemainingRecursionLevels" ReadOnly () -> I32;
    SampleCmpGrad "sampleCmpGrad" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1
        offset2: I32, compareValue ddx0 ddx1 ddx2 ddy0 ddy1 ddy2 clamp: F32) -> ResRet;
    SampleCmpBias "sampleCmpBias" ReadOnly (srv sampler: Handle, coord0 coord1 coord2 coord3: F32, offset0 offset1
        offset2: I32, compareValue bias clamp: F32) -> ResRet;
    StartVertexLocation "startVertexLocation" Pure () -> Overload;
    StartInstanceLocation "startInstanceLocation" Pure () -> Overload;
    AllocateRayQuery2 "allocateRayQuery2" ReadWrite (constRayFlags constRayQueryFlags: I32 = Immediate) -> I32;
    HitObjectTraceRay "hitObject_TraceRay" ReadWrite (accelerationStructure: Handle, rayFlags instanceInclusionMask
        rayContributionToHitGroupIndex multiplierForGeometryContributionToHitGroupIndex missShaderIndex: I32, Origin_X
        Origin_Y Origin_Z TMin Direction_X Direction_Y Direction_Z TMax: F32, payload: Overload) -> HitObject;
    HitObjectFromRayQuery "hitObject_FromRayQuery" ReadOnly (rayQueryHandle: I32) -> HitObject;
    HitObjectFromRayQueryWithAttrs "hitObject_FromRayQueryWithAttrs" ReadOnly (rayQueryHandle HitKind: I32,
        CommittedAttribs: Overload) -> HitObject;
    HitObjectMakeMiss "hitObject_MakeMiss" Pure (RayFlags MissShaderIndex: I32, Origin_X Origin_Y Origin_Z TMin
        Direction_X Direction_Y Direction_Z TMax: F32) -> HitObject;
    HitObjectMakeNop "hitObject_MakeNop" Pure () -> HitObject;
    HitObjectInvoke "hitObject_Invoke" ReadWrite (hitObject: HitObject, payload: Overload) -> Void;
    MaybeReorderThread "maybeReorderThread" ReadWrite (hitObject: HitObject, coherenceHint numCoherenceHintBitsFromLSB:
        I32) -> Void;
    HitObjectStateScalar "hitObject_StateScalar" Pure (hitObject: HitObject) -> Overload;
    HitObjectStateVector "hitObject_StateVector" Pure (hitObject: HitObject, component: I32 = Immediate) -> Overload;
    HitObjectStateMatrix "hitObject_StateMatrix" Pure (hitObject: HitObject, row col: I32 = Immediate) -> Overload;
    HitObjectSetShaderTableIndex "hitObject_SetShaderTableIndex" Pure (hitObject: HitObject, shaderTableIndex: I32) ->
        HitObject;
    HitObjectLoadLocalRootTableConstant "hitObject_LoadLocalRootTableConstant" ReadOnly (hitObject: HitObject, offset:
        I32) -> I32;
    HitObjectAttributes "hitObject_Attributes" ArgumentsOnly (hitObject: HitObject, attributes: Overload) -> Void;
    RawBufferVectorLoad "rawBufferVectorLoad" ReadOnly (buf: Handle, index elementOffset: I32, alignment: I32 =
        Immediate) -> ResRet;
    RawBufferVectorStore "rawBufferVectorStore" ReadWrite (uav: Handle, index elementOffset: I32, value0: Overload,
        alignment: I32 = Immediate) -> Void;
    VectorReduce "vectorReduce" Pure (a: Overload) -> OverloadElement;
    Dot "dot" Pure (a b: Overload) -> OverloadElement;
}
