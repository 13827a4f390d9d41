// RUN: not %hlslc -T lib_6_8 %s 2>&1 | FileCheck %s

#define BROADCASTING [Shader("node")] [NodeDispatchGrid(1, 1, 1)] [NumThreads(1, 1, 1)]
#define COALESCING [Shader("node")] [NodeLaunch("coalescing")] [NumThreads(1, 1, 1)]
#define THREAD [Shader("node")] [NodeLaunch("thread")]

struct Item { uint value; };
struct [NodeTrackRWInputSharing] Tracked { uint value; };

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: 'mesh' is not one of
[Shader("node")] [NodeLaunch("mesh")] void Unknown() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a node must return void
THREAD int Returns() { return 0; }
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a coalescing node needs the attribute 'numthreads'
[Shader("node")] [NodeLaunch("coalescing")] void NoThreads() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a thread node must have a group of (1, 1, 1)
THREAD [NumThreads(2, 1, 1)] void TwoThreads() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a broadcasting node needs NodeDispatchGrid or NodeMaxDispatchGrid
[Shader("node")] [NumThreads(1, 1, 1)] void NoGrid() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: only a broadcasting node has a dispatch grid
THREAD [NodeDispatchGrid(1, 1, 1)] void StrayGrid() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: each size of a dispatch grid must be from 1 to 65535
[Shader("node")] [NumThreads(1, 1, 1)] [NodeDispatchGrid(1, 0, 1)] void EmptyGrid() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a dispatch grid must not have more than 16777215 groups
[Shader("node")] [NumThreads(1, 1, 1)] [NodeDispatchGrid(256, 256, 256)] void LargeGrid() {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a node with NodeMaxDispatchGrid needs an input record
[Shader("node")] [NumThreads(1, 1, 1)] [NodeMaxDispatchGrid(2, 1, 1)] void NoField(DispatchNodeInputRecord<Item> input) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: NodeMaxRecursionDepth must not exceed 32
THREAD [NodeMaxRecursionDepth(33)] void Deep() {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: EmptyNodeInput cannot be the input of a thread node
THREAD void WrongInput(EmptyNodeInput input) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a node can have only one input
COALESCING void TwoInputs(EmptyNodeInput first, EmptyNodeInput second) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: an input with [NodeTrackRWInputSharing] must be
BROADCASTING void ReadOnly(DispatchNodeInputRecord<Tracked> input) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a node's input or output cannot be an array
THREAD void Array(NodeOutput<Item> outputs[2]) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a coalescing node has no 'SV_GroupID'
COALESCING void Group(uint3 group : SV_GroupID) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: MaxRecords applies only to an output, or
THREAD void InputBudget([MaxRecords(2)] ThreadNodeInputRecord<Item> input) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: a parameter can have only one MaxRecords
THREAD void TwoBudgets([MaxRecords(2)] [MaxRecords(3)] EmptyNodeOutput output) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: MaxRecordsSharedWith must name another output
THREAD void OwnBudget([MaxRecordsSharedWith(output)] EmptyNodeOutput output) {}
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: this attribute applies only to NodeOutputArray
THREAD void Sized([NodeArraySize(2)] EmptyNodeOutput output) {}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: SV_DispatchGrid must be a scalar, vector or array
struct Signed { int3 groups : SV_DispatchGrid; };
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: error: the record already has an SV_DispatchGrid
struct Twice { uint first : SV_DispatchGrid; uint second : SV_DispatchGrid; };
THREAD void Grids(NodeOutput<Signed> first, NodeOutput<Twice> second) {}
