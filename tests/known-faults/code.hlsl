// RUN: %hlslc -T cs_6_6 -E clear %s | FileCheck %s --check-prefix=CLEAR
// RUN: %hlslc -T ps_6_6 -E halves -enable-16bit-types %s | FileCheck %s --check-prefix=HALVES
// RUN: %hlslc -T ps_6_0 -E subarray %s | FileCheck %s --check-prefix=SUBARRAY
// RUN: %hlslc -T ps_6_9 -E skipped %s | FileCheck %s --check-prefix=SKIPPED
// RUN: %hlslc -T ps_6_6 -E shifted %s -Fo %t.dxil
// RUN: %hlslc --reflect %t.dxil | FileCheck %s --check-prefix=USED

// A second definition of `once` would be an error.
#include "Inputs/once.hlsli"
#include "Inputs/../Inputs/once.hlsli"

// CLEAR: store i32 0, {{.*}}addrspace(3)
groupshared uint total;
RWBuffer<uint> totals;
[numthreads(4, 1, 1)] void clear() { total = 0; GroupMemoryBarrierWithGroupSync(); totals[0] = total; }

// HALVES: rawBufferLoad.f16(i32 139, %dx.types.Handle %{{.*}}, i32 0, i32 18,
struct Bone { row_major half4x4 pose; };
StructuredBuffer<Bone> bones;
float halves() : SV_Target { return bones[0].pose[2][1]; }

// SUBARRAY: createHandle(i32 57, i8 0, i32 0, i32 %{{.*}}, i1 true)
Buffer<float> sets[4][2];
float second(Buffer<float> set[2]) { return set[1][0]; }
float subarray(uint i : INDEX) : SV_Target { return second(sets[NonUniformResourceIndex(i)]); }

// SKIPPED: storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)
float skipped() : SV_Target {
  float passes = once();
  for (int2 left = 0; any(left); left--) passes++;
  return passes;
}

// USED: {{"Name": ?"earlier"}}
// USED: {{"uFlags": ?0}}
// USED: {{"Name": ?"later"}}
// USED: {{"uFlags": ?2}}
cbuffer Tables { float4 earlier[4]; float4 later[4]; };
float4 shifted(uint i : INDEX) : SV_Target { return later[i - 2]; }
