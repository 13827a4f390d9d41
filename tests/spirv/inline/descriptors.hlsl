// Instructions take and make descriptors.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_5 %s | FileCheck %s
// CHECK-DAG: OpDecorate %combined Binding 5
// CHECK-DAG: OpDecorate %registered Binding 1
// CHECK-DAG: OpDecorate %state Binding 2
// CHECK-DAG: OpDecorate %unnumbered Binding 3
// CHECK: [[JOINED:%[0-9]+]] = OpSampledImage
// CHECK: OpImageSampleExplicitLod %v4float [[JOINED]]
// CHECK: [[SCENE:%[0-9]+]] = OpConvertUToAccelerationStructureKHR
// CHECK: OpRayQueryInitializeKHR %{{[a-z_0-9]+}} [[SCENE]]

typedef vk::SpirvOpaqueType<27, Texture2D> Sampled;
[[vk::ext_instruction(86)]] Sampled join(Texture2D image, SamplerState state);
[[vk::ext_instruction(88)]] float4 sample_at(Sampled image, float2 position, [[vk::ext_literal]] uint mask, float level);
[[vk::ext_instruction(4447)]] RaytracingAccelerationStructure scene_at(uint64_t address);

Texture2D image;
SamplerState state;
[[vk::binding(5)]] Sampled combined;
Sampled registered : register(t1);
[[vk::ext_storage_class(0)]] Sampled unnumbered[2];
RWStructuredBuffer<float4> results;
uint64_t address;

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    results[0] = sample_at(join(image, state), index, 2, 0);
    results[1] = sample_at(combined, index, 2, 0) + sample_at(registered, index, 2, 0);
    results[3] = sample_at(unnumbered[index], index, 2, 0);
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene_at(address), 0, 255, (RayDesc)1);
    results[2] = query.Proceed();
}
