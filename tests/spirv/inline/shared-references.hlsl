// A groupshared variable that an instruction points into keeps its type, and any part of it has a pointer.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_0 %s | FileCheck %s
// CHECK: %least = OpVariable %_ptr_Workgroup_int
// CHECK: OpStore %least %int_7
// CHECK: OpAtomicSMin %int %least %uint_2 %uint_0 %int_n3
// CHECK: OpAtomicIAdd %{{u?int}} %least
// CHECK: OpLoad %bool %flag
// CHECK: [[ROW:%[0-9]+]] = OpAccessChain %_ptr_Workgroup_v4float %tile %uint_1 %uint_3
// CHECK: OpStore [[ROW]]
// CHECK: OpLoad %v4float [[ROW]]

// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -fspv-use-vulkan-memory-model -T cs_6_0 %s | FileCheck %s --check-prefix MODEL
// MODEL: OpStore %{{[0-9]+}} %{{[0-9a-z_]+}} MakePointerAvailable|NonPrivatePointer %uint_2

// RUN: not %hlslc -spirv -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix PIXEL
// PIXEL: error: a pixel shader cannot use groupshared memory

template <typename T> [[vk::ext_instruction(61)]] T load([[vk::ext_reference]] T from);
[[vk::ext_instruction(62)]] void store([[vk::ext_reference]] int to, int value);
[[vk::ext_instruction(236)]] int lower([[vk::ext_reference]] int target, uint scope, uint semantics, int value);

struct Tile { uint count; float4 rows[4]; };
groupshared int least;
groupshared bool flag;
groupshared Tile tile;
RWStructuredBuffer<int> results;

[numthreads(1, 1, 1)]
void main()
{
    store(least, 7);
    results[0] = lower(least, 2, 0, -3);
    InterlockedAdd(least, 1);
    results[1] = load(flag);
    tile.rows[3] = 2;
    results[2] = dot(load(tile.rows[3]), 3);
}
