// In Vulkan's memory model, each access to groupshared memory has to say that the group shares it.
// RUN: %hlslc -T cs_6_0 -spirv -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model %s | FileCheck %s
// RUN: %hlslc -T cs_6_0 -spirv -fspv-target-env=vulkan1.3 %s | FileCheck %s --check-prefix=PLAIN

groupshared uint passed[8];
RWStructuredBuffer<uint> data;

// CHECK: OpStore {{.*}} MakePointerAvailable|NonPrivatePointer %uint_2
// CHECK: OpControlBarrier
// CHECK: OpLoad {{.*}} MakePointerVisible|NonPrivatePointer %uint_2
// PLAIN-NOT: NonPrivatePointer
[numthreads(8, 1, 1)] void main(uint x : SV_GroupIndex) {
    passed[x] = x;
    GroupMemoryBarrierWithGroupSync();
    data[x] = passed[7 - x];
}
