// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// A literal takes the type that it is used as, so nothing here is 64 bits wide.

// CHECK-LABEL: define float @main(
// CHECK-NOT: double
// CHECK: 2.500000e+00
// CHECK-NOT: double
// CHECK: shl i32 1,
// CHECK-NOT: double
// CHECK: ret float
float main(bool choice : C, uint amount : A) : SV_Target {
    float chosen = choice ? 1.5 : 2.5;
    return chosen + (1u << amount);
}
