// RUN: %hlslc -T vs_6_0 -E main %s | FileCheck %s

float4 near, far;

// CHECK-COUNT-2: call float @dx.op.dot4.f32
// CHECK: !{i32 1, !"SV_ClipDistance"
// CHECK: !{i32 2, !"SV_ClipDistance"
[clipplanes(near, far)]
float4 main(float4 position : POSITION) : SV_Position { return position; }
