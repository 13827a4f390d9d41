// Under -Od every statement has an instruction to stop at, and unused arithmetic keeps its value. An unused read is
// still removed, so the bindings are those of any other level.
// RUN: %hlslc -T ps_6_6 -Od -Zi %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -Od %s | FileCheck %s --check-prefix=PLAIN
// RUN: %hlslc -T ps_6_6 %s | FileCheck %s --check-prefix=OPTIMISED

Buffer<float> ignored;

float main(float a : A, float b : B) : SV_Target {
    float copy = a;
    float unused = a * b;
    float unread = ignored[0] + 1;
    bool less = a < b;
    if (less)
        copy = 2;
    return copy;
}

// CHECK-NOT: ; ignored
// CHECK: load i32, {{.*}}@dx.nothing.a{{.*}} ; line:10
// CHECK-NEXT: ; var:"copy"
// CHECK: [[PRODUCT:%[0-9]+]] = fmul {{.*}} ; line:11
// CHECK-NEXT: (metadata float [[PRODUCT]], {{.*}} ; var:"unused"
// CHECK: (metadata float undef, {{.*}} ; var:"unread"
// CHECK: [[WIDE:%[0-9]+]] = zext i1
// CHECK-NEXT: (metadata i32 [[WIDE]], {{.*}} ; var:"less"
// CHECK: load i32, {{.*}}@dx.nothing.a{{.*}} ; line:15
// CHECK-NEXT: (metadata float 2.000000e+00, {{.*}} ; var:"copy"
// CHECK-NEXT: br label {{.*}} ; line:14
// CHECK: br label {{.*}} ; line:14
// CHECK: phi float
// CHECK: load i32, {{.*}}@dx.nothing.a{{.*}} ; line:16

// PLAIN: load i32, {{.*}}@dx.nothing.a
// PLAIN: fmul

// OPTIMISED-NOT: dx.nothing
// OPTIMISED-NOT: fmul
