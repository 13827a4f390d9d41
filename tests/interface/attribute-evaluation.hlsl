// RUN: %hlslc -T ps_6_1 -E main %s | FileCheck %s
// RUN: not %hlslc -T ps_6_1 -E computed %s 2>&1 | FileCheck %s --check-prefix=COMPUTED

// CHECK-DAG: @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 1)
// CHECK-DAG: @dx.op.attributeAtVertex.f32(i32 137, i32 1, i32 0, i8 0, i8 2)
float main(float2 uv : UV, nointerpolation float corner : CORNER) : SV_Target {
  return EvaluateAttributeCentroid(uv.y) + GetAttributeAtVertex(corner, 2);
}

// COMPUTED: :[[@LINE+1]]:{{.*}}error{{.*}}directly from inputs
float computed(float value : VALUE) : SV_Target { return EvaluateAttributeCentroid(value * 2); }
