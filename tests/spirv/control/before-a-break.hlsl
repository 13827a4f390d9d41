// Code before a `break` stays in its loop where that matters to other lanes.

Texture2D cascades[4];
SamplerState linear_sampler;
StructuredBuffer<float> limits;
globallycoherent RWStructuredBuffer<uint> guarded;

// The lanes of one iteration share the index. Those that meet after the loop do not.
// RUN: %hlslc -spirv -T ps_6_0 -E indexed %s | FileCheck %s --check-prefix SAMPLE
// RUN: %hlslc -spirv -T ps_6_0 -E indexed -Od %s | FileCheck %s --check-prefix SAMPLE
// RUN: %hlslc -spirv -T ps_6_6 -E heaped %s | FileCheck %s --check-prefix SAMPLE
// SAMPLE: OpLoopMerge [[MERGE:%[0-9]+]]
// SAMPLE: OpImageSampleImplicitLod
// SAMPLE: [[MERGE]] = OpLabel
float4 indexed(float3 at : AT, uint count : COUNT) : SV_Target {
    for (uint i = 0; i < count; i++)
        if (at.z < limits[i]) return cascades[i].Sample(linear_sampler, at.xy);
    return 1;
}

float4 heaped(float3 at : AT) : SV_Target {
    for (uint i = 0;; i++) {
        if (at.z < limits[i]) {
            Texture2D cascade = ResourceDescriptorHeap[i];
            return cascade.Sample(linear_sampler, at.xy);
        }
    }
}

// After the loop, the lane with the lock would wait for those that wait for it.
// RUN: %hlslc -spirv -T cs_6_0 -E locked %s | FileCheck %s --check-prefix LOCK
// LOCK: OpLoopMerge [[MERGE:%[0-9]+]]
// LOCK: OpAtomicExchange
// LOCK: [[MERGE]] = OpLabel
[numthreads(8, 1, 1)]
void locked() {
    while (true) {
        uint owner;
        InterlockedCompareExchange(guarded[0], 0, 1, owner);
        if (owner == 0) {
            guarded[1] += 1;
            InterlockedExchange(guarded[0], 0, owner);
            break;
        }
    }
}
