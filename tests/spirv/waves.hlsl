// A prefix within a mask needs partitions, even where nothing matches lanes.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.1 -T cs_6_5 -E masked %s | FileCheck %s --check-prefix MASKED --implicit-check-not GroupNonUniformArithmetic
// MASKED: OpCapability GroupNonUniformPartitioned
// MASKED: OpExtension "SPV_NV_shader_subgroup_partitioned"

// Before SPIR-V 1.5, the lane of a quad is a constant.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.1 -T cs_6_5 -E chosen %s | FileCheck %s --check-prefix OLD
// OLD: OpGroupNonUniformQuadBroadcast %uint %uint_3 [[VALUE:%[0-9]+]] %uint_0
// OLD: OpGroupNonUniformQuadBroadcast %uint %uint_3 [[VALUE]] %uint_1
// OLD: OpGroupNonUniformQuadBroadcast %uint %uint_3 [[VALUE]] %uint_2
// OLD: OpGroupNonUniformQuadBroadcast %uint %uint_3 [[VALUE]] %uint_3
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_5 -E chosen %s | FileCheck %s --check-prefix NEW
// NEW: OpGroupNonUniformQuadBroadcast %uint %uint_3 %{{[0-9]+}} %{{[0-9]+}}
// NEW-NOT: OpGroupNonUniformQuadBroadcast

// A ray may move to another lane, which Vulkan's memory model says at the load.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.3 -fspv-use-vulkan-memory-model -T lib_6_5 %s | FileCheck %s --check-prefix MOVED
// MOVED: OpLoad %uint %gl_SubgroupLocalInvocationID Volatile

RWStructuredBuffer<uint> data;

[numthreads(4, 1, 1)]
void masked(uint index : SV_GroupIndex) { data[index] = WaveMultiPrefixSum(data[index], uint4(5, 0, 0, 0)); }

[numthreads(4, 1, 1)]
void chosen(uint index : SV_GroupIndex) { data[index] = QuadReadLaneAt(data[index], data[4]); }

#if __SHADER_TARGET_STAGE == __SHADER_STAGE_LIBRARY
[shader("raygeneration")]
void moved() { data[0] = WaveGetLaneIndex(); }
#endif
