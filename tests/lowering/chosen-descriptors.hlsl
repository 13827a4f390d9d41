// NonUniformResourceIndex holds when unrolling or inlining makes its operand a constant, among which lanes then choose.
// RUN: %hlslc -T ps_6_0 -E cascade %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E cascade_index %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E inlined %s | FileCheck %s
// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %{{.*}}, i1 true)
Texture2D maps[6];

float4 cascade(float depth : DEPTH) : SV_Target {
  Texture2D map = maps[0];
  for (uint i = 1; i < 6; i++) if (depth > i) map = maps[NonUniformResourceIndex(i)];
  return map.Load(0);
}

float4 cascade_index(float depth : DEPTH) : SV_Target {
  uint chosen = 0;
  for (uint i = 1; i < 6; i++) if (depth > i) chosen = NonUniformResourceIndex(i);
  return maps[chosen].Load(0);
}

Texture2D mapAt(uint i) { return maps[NonUniformResourceIndex(i)]; }
float4 inlined(float depth : DEPTH) : SV_Target {
  Texture2D map = mapAt(0);
  if (depth > 0) map = mapAt(1);
  return map.Load(0);
}

// A choice among the elements of an array of one keeps its index.
// RUN: %hlslc -T ps_6_0 -E table %s | FileCheck %s --check-prefix=TABLE
// TABLE: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %
Texture2D all[1];
float4 table(uint i : INDEX) : SV_Target {
  Texture2D map = all[i];
  if (i > 3) map = all[i + 1];
  return map.Load(0);
}

// So does a loop over it, which is therefore not unrolled.
// RUN: %hlslc -T ps_6_0 -E summed %s | FileCheck %s --check-prefix=TABLE
float4 summed() : SV_Target {
  float4 sum = 0;
  for (uint i = 0; i < 3; i++) sum += all[i].Load(0);
  return sum;
}

// Likewise for an array in a constant buffer.
// RUN: %hlslc -T ps_6_0 -E rows %s | FileCheck %s --check-prefix=ROWS
// ROWS: @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 %
cbuffer Rows { uint count; float4 open[1]; };
float4 rows() : SV_Target {
  float4 sum = 0;
  for (uint i = 0; i < 3; i++) sum += open[i];
  return sum;
}

// A marked constant says nothing of a counter that starts at the same number.
// RUN: %hlslc -T ps_6_0 -E unrelated %s | FileCheck %s --check-prefix=TABLE --implicit-check-not="i1 true"
float4 unrelated() : SV_Target {
  float4 sum = 0;
  for (uint i = 0; i < count; i++) sum += maps[i].Load(0);
  return sum + mapAt(0).Load(0);
}
