// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s --check-prefix=EMULATED

// CHECK: @dx.op.discard
// CHECK: @dx.op.isHelperLane.i1

// EMULATED-NOT: isHelperLane
// EMULATED: store i32 {{.*}} @dx.ishelper
// EMULATED: @dx.op.discard
// EMULATED: @dx.op.coverage.i32
float main(float alpha : A) : SV_Target {
  if (alpha < 0.5)
    discard;
  return ddx(IsHelperLane());
}
