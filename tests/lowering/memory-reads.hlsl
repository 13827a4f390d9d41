// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

// A read is reused until something could have changed it, and an SRV never changes.
// CHECK: bufferLoad.i32(i32 68, %dx.types.Handle [[INPUT:%[0-9A-Za-z_]+]], i32 1,
// CHECK: load i32, {{.*}}addrspace(3)
// CHECK-NOT: load i32
// CHECK: dx.op.barrier
// CHECK-NOT: bufferLoad
// CHECK: load i32, {{.*}}addrspace(3)
// CHECK-NOT: bufferLoad
// CHECK: bufferStore

Buffer<uint> input;
RWBuffer<uint> output;
groupshared uint counter;

[numthreads(8, 1, 1)]
void main() {
  uint before = input[1] + counter * counter;
  GroupMemoryBarrierWithGroupSync();
  output[0] = before ^ (input[1] + counter);
}
