// An instruction that needs Vulkan's memory model gives the whole module that model, if it is kept.
// RUN: %hlslc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1 -fspv-extension=SPV_KHR_multiview -D USED=true %s \
// RUN:   | FileCheck %s --implicit-check-not=Coherent
// RUN: not %hlslc -spirv -T cs_6_0 -D USED=true %s 2>&1 | FileCheck %s --check-prefix OLD
// RUN: not %hlslc -spirv -T cs_6_0 -D USED=false -fspv-use-vulkan-memory-model %s 2>&1 | FileCheck %s --check-prefix OLD
// OLD: error: the capability 'VulkanMemoryModel' needs SPIR-V 1.3 or later
// RUN: %hlslc -spirv -T cs_6_0 -D USED=false %s | FileCheck %s --check-prefix UNUSED

globallycoherent RWStructuredBuffer<uint> data;
groupshared uint staged[8];

[[vk::ext_capability(/* VulkanMemoryModel */ 5345), vk::ext_extension("SPV_KHR_vulkan_memory_model")]]
[[vk::ext_instruction(/* OpBitCount */ 205)]] uint count(uint bits);

// CHECK: OpMemoryModel Logical Vulkan
// CHECK: OpLoad {{.*}} MakePointerVisible|NonPrivatePointer %uint_5
// CHECK: OpStore {{.*}} MakePointerAvailable|NonPrivatePointer %uint_2
// CHECK: OpAtomicIAdd %uint {{%[0-9]+}} %uint_5
// UNUSED: OpMemoryModel Logical GLSL450
// UNUSED: OpDecorate %data Coherent
[numthreads(8, 1, 1)] void main(uint lane : SV_GroupIndex) {
    staged[lane] = data[lane];
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(data[9], USED ? count(staged[7 - lane]) : 1);
}
