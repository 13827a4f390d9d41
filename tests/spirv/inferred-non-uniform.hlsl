// An index is non-uniform also if it is read through a marked value, or chosen by a condition.
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E through_material %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E through_writable %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen_by_branch %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen_by_exit %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen_by_record %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-target-env=vulkan1.2 -E chosen_by_constants %s | FileCheck %s --check-prefix=UNIFORM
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

cbuffer Settings { uint mode, count; };
struct Pushed { uint flip; };
[[vk::push_constant]] Pushed pushed;

float4 chosen_by_branch(uint id : ID) : SV_Target {
  Texture2D picked = textures[0];
  [branch] if (mode) {
    [branch] if (id) picked = textures[1];
  }
  return picked.Load(0);
}

float4 chosen_by_exit(uint id : ID) : SV_Target {
  uint steps = 0;
  while (materials[0][steps] < id) steps++;
  Texture2D picked = textures[0];
  if (steps > count) picked = textures[1];
  return picked.Load(0);
}

float4 chosen_by_record(uint id : ID) : SV_Target {
  Texture2D picked = textures[0];
  if (materials[0][id]) picked = textures[1];
  return picked.Load(0);
}

float4 chosen_by_constants(uint id : ID) : SV_Target {
  if (id == 0) return 0;
  Texture2D picked = textures[0];
  [branch] if (mode > 2 && pushed.flip) picked = textures[1];
  for (uint i = 0; i < count; i++) {
    if (materials[0][i]) picked = textures[2];
  }
  return picked.Load(0);
}

float4 first_lane(uint id : ID) : SV_Target {
  return textures[WaveReadLaneFirst(table[NonUniformResourceIndex(id)])].Load(0);
}
