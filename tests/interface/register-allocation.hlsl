// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s

// Each resource takes the lowest gap that holds it. Unused ones take nothing, even with a written register.

// CHECK-LABEL: Resource Bindings:
// CHECK: three {{.*}} t2 3
Buffer<float> three[3];
// CHECK-NEXT: fixed {{.*}} t1 1
Buffer<float> fixed : register(t1);
Buffer<float> unused : register(t0);
// CHECK-NEXT: single {{.*}} t0 1
Buffer<float> single;
// CHECK-NEXT: spaced {{.*}} t0,space2 1
Buffer<float> spaced : register(space2);
tbuffer Table { float entry; };
// CHECK-NEXT: rest {{.*}} t0,space1{{ *}}unbounded
Buffer<float> rest[] : register(t0, space1);
// CHECK-NEXT: Table {{.*}} t5 1

float main(uint index : INDEX) : SV_Target {
  // CHECK: [[SLOT:%[^ ]+]] = add i32 {{%[^ ]+}}, 2
  // CHECK: @dx.op.createHandle{{.*}}, i32 [[SLOT]], i1 false)
  return three[index][0] + fixed[0] + single[0] + spaced[0] + rest[7][0] + entry;
}
