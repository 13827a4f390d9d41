// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK-NOT: dx.hl.op
// CHECK: float 4.000000e+00
// CHECK-NOT: dx.hl.op
float main() : SV_Target { return sqrt(16.0f); }
