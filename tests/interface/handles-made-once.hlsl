// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

RWBuffer<uint> results;

// CHECK: [[HANDLE:%[^ ]+]] = call %dx.types.Handle @dx.op.createHandle(
// CHECK-NOT: call %dx.types.Handle
// CHECK: br i1
// CHECK-NOT: call %dx.types.Handle
// CHECK: @dx.op.bufferStore.i32(i32 69, %dx.types.Handle [[HANDLE]], i32 1,
// CHECK-NOT: call %dx.types.Handle
[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  [branch] if (lane == 0) results[1] = 1;
  [branch] if (lane == 1) results[2] = 2;
}
