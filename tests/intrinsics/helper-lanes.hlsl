// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s --check-prefixes=EMULATED,CALLEE --implicit-check-not=isHelperLane
// RUN: %hlslc -T lib_6_5 %s -Fo %t.old && %hlslc -T lib_6_6 %s -Fo %t.new
// RUN: %hlslc -dumpbin %t.old | FileCheck %s --check-prefixes=EMULATED,CALLEE --implicit-check-not=isHelperLane
// RUN: %hlslc -link %t.new -T ps_6_0 -E main | FileCheck %s --check-prefix=EMULATED --implicit-check-not=isHelperLane
// RUN: %hlslc -link %t.old -T ps_6_6 -E main | FileCheck %s --implicit-check-not=dx.ishelper

// CHECK: @dx.op.discard
// CHECK: @dx.op.isHelperLane.i1

// EMULATED: [[COVERAGE:%[0-9]+]] = call i32 @dx.op.coverage.i32
// EMULATED-NEXT: icmp eq i32 [[COVERAGE]], 0
// EMULATED: store i32 {{.*}} @dx.ishelper
// EMULATED: store i32 {{.*}} @dx.ishelper
// EMULATED-NEXT: @dx.op.discard
// CALLEE: define internal
// EMULATED: load i32, i32* @dx.ishelper
[noinline] float Weight(float alpha) { return IsHelperLane() ? 0 : alpha; }

[shader("pixel")] float main(float alpha : A) : SV_Target {
  if (alpha < 0.5)
    discard;
  return ddx(Weight(alpha));
}
