// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: not %hlslc -T cs_6_6 -E onLocal %s 2>&1 | FileCheck %s --check-prefix=LOCAL
// RUN: not %hlslc -T cs_6_6 -E onTexelPart %s 2>&1 | FileCheck %s --check-prefix=PART

struct Cell { float mass; int3 bounds; };

RWStructuredBuffer<Cell> cells;
RWTexture2D<uint> depths;
RWBuffer<uint2> pairs;
RWByteAddressBuffer bytes;
groupshared uint64_t total;
groupshared float latest[4];

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  // The destination decides between signed and unsigned.
  // CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 4, i32 7, i32 12, i32 undef, i32 {{%[0-9]+}})
  InterlockedMin(cells[7].bounds.z, lane);
  // CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 7, i32 1, i32 2, i32 undef, i32 -3)
  InterlockedMax(depths[uint2(1, 2)], -3);
  // In a raw buffer, the value does.
  // CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 5, i32 8, i32 undef, i32 undef, i32 -3)
  bytes.InterlockedMax(8, -3);
  // CHECK: atomicrmw add i64 addrspace(3)* {{.*}}, i64 1 seq_cst
  InterlockedAdd(total, 1);

  // CHECK: cmpxchg i32 addrspace(3)* {{.*}}, i32 1065353216, i32 1073741824 seq_cst seq_cst
  float original;
  InterlockedCompareExchangeFloatBitwise(latest[lane], 1, 2, original);
  // CHECK: @dx.op.atomicBinOp.i32({{.*}}, i32 8, i32 0, i32 0, i32 undef,
  InterlockedExchange(cells[0].mass, original, original);
}

// LOCAL: error: the target of an atomic operation must be groupshared, or in a UAV or a record
[numthreads(1, 1, 1)]
void onLocal() {
  uint local = 0;
  InterlockedAdd(local, 1);
}

// PART: error: a typed resource used in atomic operations must have a scalar element type
[numthreads(1, 1, 1)]
void onTexelPart() {
  InterlockedAdd(pairs[0].x, 1);
}
