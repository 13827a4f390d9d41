// As in DXC, a register that names a profile applies in every stage, and the last one holds.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// CHECK: heights {{.*}} t6 1
// CHECK: colors {{.*}} t9 1

Buffer<float> heights : register(vs, t6);
Buffer<float> colors : register(ps, t2) : register(ds, t9);
float main() : SV_Target { return heights[0] + colors[0]; }
