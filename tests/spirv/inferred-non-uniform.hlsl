// An index is non-uniform also if it is read through a marked value, or chosen by a condition.
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E through_material %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E through_writable %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E first_lane %s | FileCheck %s --check-prefix=UNIFORM

// CHECK: OpCapability SampledImageArrayNonUniformIndexing
// UNIFORM-NOT: SampledImageArrayNonUniformIndexing
// UNIFORM: OpEntryPoint
Texture2D textures[8];
StructuredBuffer<uint> materials[8];
RWStructuredBuffer<uint> table;

float4 through_material(uint id : ID) : SV_Target { return textures[materials[NonUniformResourceIndex(id)][0]].Load(0); }

float4 through_writable(uint id : ID) : SV_Target { return textures[table[NonUniformResourceIndex(id)]].Load(0); }

float4 chosen(uint id : ID) : SV_Target {
  Texture2D picked = textures[0];
  if (id & 1) picked = textures[1];
  return picked.Load(0);
}

float4 first_lane(uint id : ID) : SV_Target {
  return textures[WaveReadLaneFirst(table[NonUniformResourceIndex(id)])].Load(0);
}
