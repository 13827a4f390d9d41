// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// The result comes first. Each render target of an array is an element, and what is never written is not stored.

// CHECK-DAG: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 5.000000e-01)
// CHECK-DAG: @dx.op.storeOutput.f32(i32 5, i32 2, i32 0, i8 0, float 1.000000e+00)
// CHECK-DAG: @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float 2.000000e+00)
// CHECK-NOT: float undef
// CHECK: !{i32 0, !"SV_Depth"
float main(out float2 targets[2] : SV_Target3) : SV_Depth {
  targets[0].x = 1;
  targets[1].x = 2;
  return 0.5;
}
