// Ray queries are variables of their own, or one array if any is chosen at run time.

RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> results;
static const RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 9 };

// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_5 -E indexed %s | FileCheck %s --check-prefix INDEXED
// INDEXED: [[ALL:%[0-9]+]] = OpVariable %_ptr_Function__arr_{{.*}}_uint_3 Function
// INDEXED: [[LAST:%[0-9]+]] = OpAccessChain {{.*}} [[ALL]] %uint_2
// INDEXED: OpRayQueryInitializeKHR [[LAST]]
// INDEXED: [[CHOSEN:%[0-9]+]] = OpAccessChain {{.*}} [[ALL]] %{{[0-9]+$}}
// INDEXED: OpRayQueryProceedKHR %bool [[CHOSEN]]
[numthreads(3, 1, 1)] void indexed(uint lane : SV_GroupIndex) {
    RayQuery<RAY_FLAG_NONE> queries[3];
    [unroll] for (uint i = 0; i < 3; i++) queries[i].TraceRayInline(scene, 0, 1u << i, ray);
    results[lane] = queries[lane].Proceed();
}

// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_5 -E known %s | FileCheck %s --check-prefix KNOWN
// KNOWN-NOT: OpTypeArray
// KNOWN: [[FIRST:%[0-9]+]] = OpVariable {{.*}} Function
// KNOWN-NEXT: [[SECOND:%[0-9]+]] = OpVariable {{.*}} Function
// KNOWN: OpRayQueryInitializeKHR [[FIRST]]
// KNOWN: OpRayQueryInitializeKHR [[SECOND]]
// KNOWN: OpRayQueryProceedKHR %bool [[SECOND]]
[numthreads(3, 1, 1)] void known(uint lane : SV_GroupIndex) {
    RayQuery<RAY_FLAG_NONE> queries[2];
    [unroll] for (uint i = 0; i < 2; i++) queries[i].TraceRayInline(scene, 0, 1u << i, ray);
    while (queries[1].Proceed()) results[lane]++;
}
