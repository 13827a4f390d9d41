// With -res-may-alias a write to a UAV may change any SRV, so none is read earlier or later than the source says.
// RUN: %hlslc -T cs_6_0 -res-may-alias %s | FileCheck %s

struct Block { uint words[80]; };
StructuredBuffer<Block> blocks;
tbuffer Table { uint entries[2]; };
RWByteAddressBuffer results;

[numthreads(1, 1, 1)] void main() {
  // CHECK-COUNT-2: call %dx.types.ResRet.i32 @dx.op.bufferLoad
  // CHECK: call void @dx.op.bufferStore
  const Block before = blocks[0];
  const uint copied[2] = entries;
  results.Store(0, 1);
  // CHECK-NOT: bufferLoad
  // CHECK: call void @dx.op.bufferStore
  results.Store(4, before.words[3] + copied[1]);
  // CHECK-COUNT-2: call %dx.types.ResRet.i32 @dx.op.bufferLoad
  // CHECK: call void @dx.op.bufferStore
  results.Store(8, blocks[0].words[3] + entries[1]);
}
