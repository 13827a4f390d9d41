// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

RWBuffer<uint> results;

struct Ids { uint3 group : SV_GroupID; uint flat : SV_GroupIndex; };

// CHECK-DAG: @dx.op.threadId.i32(i32 93, i32 1)
// CHECK-DAG: @dx.op.groupId.i32(i32 94, i32 2)
// CHECK-DAG: @dx.op.threadIdInGroup.i32(i32 95, i32 0)
// CHECK-DAG: @dx.op.flattenedThreadIdInGroup.i32(i32 96)
// CHECK-DAG: !{i32 8, i32 4, i32 2}
// CHECK-DAG: !{i32 32}
[numthreads(8, 4, 2)] [WaveSize(32)]
void main(uint2 thread : SV_DispatchThreadID, Ids ids, uint local : SV_GroupThreadID) {
  results[ids.flat] = thread.y + ids.group.z + local;
}
