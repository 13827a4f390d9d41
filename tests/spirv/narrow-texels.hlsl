// An image of minimum precision has a 16-bit format, wherever it comes from.
// RUN: %hlslc -T cs_6_6 -spirv %s | FileCheck %s

struct Targets { RWTexture2D<min16float2> motion; };
Targets targets;

// CHECK-DAG: OpTypeImage %float 2D 2 0 0 2 Rg16f
// CHECK-DAG: OpTypeImage %float 2D 2 0 0 2 Rgba16f
// CHECK-DAG: OpTypeImage %float 2D 2 0 0 2 Rgba32f
[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) {
  RWTexture2D<min16float4> narrow = ResourceDescriptorHeap[0];
  RWTexture2D<float4> wide = ResourceDescriptorHeap[1];
  targets.motion[at] = 1;
  narrow[at] = 2;
  wide[at] = 3;
}
