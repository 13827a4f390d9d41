// RUN: not %hlslc -T lib_6_8 %s 2>&1 | FileCheck %s

#define COALESCING [Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
#define THREAD [Shader("node")] [NodeLaunch("thread")]

struct Item { uint value; };
struct Ids { uint3 group : SV_GroupID; };
RWStructuredBuffer<uint> results;

THREAD void Late(NodeOutput<Item> output) {
  ThreadNodeOutputRecords<Item> items = output.GetThreadNodeOutputRecords(1);
  items.Get().value = 1;
  items.OutputComplete();
  if (results[0])
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: records cannot be used after their `OutputComplete`
    items.Get().value = 2;
}

THREAD void Chosen(EmptyNodeOutput first, EmptyNodeOutput second) {
  if (results[0])
    first = second;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: which record or output this is must not depend
  first.ThreadIncrementOutputCount(1);
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a node with this launch cannot use `GroupId`
COALESCING void Nested(Ids ids) { results[0] = ids.group.x; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: `Alone` has no thread group
THREAD void Alone() { Barrier(UAV_MEMORY, GROUP_SYNC); }
