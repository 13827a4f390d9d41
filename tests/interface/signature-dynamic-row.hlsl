// RUN: %hlslc -T vs_6_0 -E main %s | FileCheck %s

// CHECK-NOT: alloca
// CHECK: [[ROW:%[^ ]+]] = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
// CHECK: [[VALUE:%[^ ]+]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 [[ROW]], i8 1, i32 undef)
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[VALUE]])
float main(float2 weights[4] : WEIGHT, uint index : INDEX) : RESULT { return weights[index].y; }
