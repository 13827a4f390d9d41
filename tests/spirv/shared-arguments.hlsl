// As in DXC, an inout parameter stands for shared memory or an element of a buffer, so threads see each other's writes.
// RUN: %hlslc -T cs_6_6 -spirv %s | FileCheck %s --implicit-check-not=OpStore --implicit-check-not=OpUndef
groupshared uint sums[64];
RWStructuredBuffer<uint2> results;

void setFirst(inout uint2 pair, uint thread) { if (thread == 0) pair.x = 7; }
void exchange(inout uint values[64], uint thread) {
  values[thread] = 5;
  GroupMemoryBarrierWithGroupSync();
  results[1].y = values[thread ^ 1];
}
void pass(inout uint values[64], uint thread) { exchange(values, thread); }
void twice(inout uint value) { value = 9; results[2].x = 8; }
void setHalf(out uint2 pair) { pair.x = results[4].y; }

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  // CHECK: OpBranchConditional
  // CHECK: OpStore {{.*}} %uint_7
  setFirst(results[0], thread);
  // CHECK: OpStore {{.*}} %uint_5
  // CHECK: OpControlBarrier
  // CHECK: OpAccessChain {{.*}} %sums
  // CHECK: OpLoad
  // CHECK: OpStore
  pass(sums, thread);
  // CHECK: OpStore {{.*}} %uint_9
  // CHECK: OpStore {{.*}} %uint_8
  twice(results[2].x);
  // CHECK: OpStore
  setHalf(results[3]);
}
