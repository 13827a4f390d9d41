// RUN: %hlslc -T vs_6_0 -E main %s | FileCheck %s

// CHECK: fdiv float %{{.*}}, 3.000000e+00
// CHECK: fadd float %{{.*}}, 0.000000e+00
// CHECK: fmul fast float %{{.*}}, 2.500000e-01

float third(float x) { return x / 3; }

float2 main(float2 v : V) : RESULT {
  precise float exact = third(v.x) + 0;
  return float2(exact, v.y / 4 + 0);
}
