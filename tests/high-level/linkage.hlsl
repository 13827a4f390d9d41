// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s --check-prefix=UNUSED

// CHECK-DAG: define float @main(float %x)
// CHECK-DAG: define internal float @"\01?twice@@YAMM@Z"(float %x) [[INLINED:#[0-9]+]]
// CHECK-DAG: define internal float @"\01?thrice@@YAMM@Z"(float %x) [[KEPT:#[0-9]+]]
// CHECK-DAG: attributes [[INLINED]] = { alwaysinline nounwind }
// CHECK-DAG: attributes [[KEPT]] = { noinline nounwind }

// UNUSED-NOT: never_called

float twice(float x) { return x * 2; }
[noinline] float thrice(float x) { return x * 3; }
float never_called() { return 0; }

float main(float x : X) : SV_Target { return twice(x) + thrice(x); }
