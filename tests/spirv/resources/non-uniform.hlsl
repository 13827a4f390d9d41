// Vulkan wants a capability for each kind of descriptor that is indexed non-uniformly, and the mark on the very operand.

// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T ps_6_0 %s | FileCheck %s
// CHECK-DAG: OpCapability StorageBufferArrayNonUniformIndexing
// CHECK-DAG: OpCapability SampledImageArrayNonUniformIndexing
// CHECK: OpDecorate {{%[0-9]+}} NonUniform
// CHECK-NEXT: OpDecorate [[ELEMENT:%[0-9]+]] NonUniform
// CHECK-NEXT: OpDecorate {{%[0-9]+}} NonUniform
// CHECK-NEXT: OpDecorate [[TEXTURE:%[0-9]+]] NonUniform
// CHECK-NEXT: OpDecorate [[SAMPLED:%[0-9]+]] NonUniform
// CHECK: OpLoad %v2float [[ELEMENT]]
// CHECK: [[SAMPLED]] = OpSampledImage {{%[^ ]+}} [[TEXTURE]]

StructuredBuffer<float2> coordinates[] : register(t0, space1);
Texture2D textures[] : register(t0, space2);
SamplerState linear_sampler;

float4 main(uint material : MATERIAL) : SV_Target {
    float2 uv = coordinates[NonUniformResourceIndex(material)][0];
    return textures[NonUniformResourceIndex(material)].Sample(linear_sampler, uv);
}
