// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E unset %s | FileCheck %s --check-prefix=UNSET

// CHECK-NOT: alloca
// CHECK: [[IS_FIRST:%[0-9]+]] = icmp eq i32 {{.*}}, 0
// CHECK: select i1 [[IS_FIRST]], float 5.000000e+00, float
// CHECK-NOT: load float
float main(float a : A, float b : B, uint written : WRITTEN, uint read : READ) : SV_Target {
  float pair[2] = {a, b};
  pair[written] = 5;
  return pair[read];
}

cbuffer Choice { uint chosen; };

// UNSET: Choice {{.*}} cb0
float unset(float a : A) : SV_Target {
  float pair[2];
  pair[chosen] = a;
  return pair[0];
}
