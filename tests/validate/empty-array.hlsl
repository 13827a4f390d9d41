// Microsoft's validator measures an array of no elements from its start backwards, so it cannot come first.
// RUN: not %hlslc -T ps_6_0 -Qkeep_reflect_in_dxil -D FIRST %s 2>&1 | FileCheck %s --check-prefix FIRST
// FIRST: the array `none` is empty, and so cannot come first [cbuffer-layout]
// RUN: %hlslc -T ps_6_0 -Qkeep_reflect_in_dxil %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -D FIRST %s | FileCheck %s
// CHECK: @dx.op.cbufferLoadLegacy
#ifndef FIRST
float4 before;
#endif
float4 none[0];
float4 color;

float4 main() : SV_Target { return color; }
