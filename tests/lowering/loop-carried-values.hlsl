// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// Only what the loop changes goes around it: `scale` stays a constant although its struct is written.
// CHECK: phi float [ 1.000000e+00
// CHECK-NOT: phi float
// CHECK: fmul fast float %{{.*}}, 3.000000e+00

struct State { float scale; float product; };

float main(int count : COUNT) : SV_Target {
  State state = { 3, 1 };
  for (int i = 0; i < count; i++)
    state.product *= state.scale;
  return state.product;
}
