// RUN: %hlslc -T lib_6_8 -enable-16bit-types %s | FileCheck %s
// RUN: %hlslc -T lib_6_8 -enable-16bit-types %s -Fo %t.dxil && %hlslc -dumpbin %t.dxil | FileCheck %s

struct Base { double first; };
struct Launch { uint16_t unused; uint16_t2 groups : SV_DispatchGrid; };
struct Job : Base { Launch launch; };

// CHECK-DAG: !{void ()* @Full, !"Full", null, null, [[FULL:![0-9]+]]}
// CHECK-DAG: [[FULL]] = !{i32 8, i32 15, i32 13, i32 1, i32 14, i1 true, i32 15, [[ID:![0-9]+]], i32 16, i32 5, i32 17, [[SHARED:![0-9]+]], i32 22, [[GRID:![0-9]+]], i32 19, i32 3, i32 20, [[INPUTS:![0-9]+]], i32 21, [[OUTPUTS:![0-9]+]],
// CHECK-DAG: [[ID]] = !{!"Renamed", i32 2}
// CHECK-DAG: [[SHARED]] = !{!"Other", i32 0}
// CHECK-DAG: [[GRID]] = !{i32 4, i32 5, i32 6}

// The record has 16 bytes, aligned to 8. Its grid is two uint16_t at offset 10.
// CHECK-DAG: [[INPUTS]] = !{[[INPUT:![0-9]+]]}
// CHECK-DAG: [[INPUT]] = !{i32 1, i32 97, i32 2, [[RECORD:![0-9]+]]}
// CHECK-DAG: [[RECORD]] = !{i32 0, i32 16, i32 1, [[FIELD:![0-9]+]], i32 2, i32 8}
// CHECK-DAG: [[FIELD]] = !{i32 10, i32 3, i32 2}

// CHECK-DAG: [[OUTPUTS]] = !{[[ARRAY:![0-9]+]], [[EMPTY:![0-9]+]]}
// CHECK-DAG: [[ARRAY]] = !{i32 1, i32 22, i32 2, [[RECORD]], i32 3, i32 0, i32 5, i32 9, i32 4, i32 1, i32 6, i1 true, i32 0, [[TARGET:![0-9]+]]}
// CHECK-DAG: [[TARGET]] = !{!"Workers", i32 1}
// CHECK-DAG: [[EMPTY]] = !{i32 1, i32 10, i32 3, i32 7, i32 0, [[IMPLIED:![0-9]+]]}
// CHECK-DAG: [[IMPLIED]] = !{!"done", i32 0}
[Shader("node")] [NodeIsProgramEntry] [NodeID("Renamed", 2)] [NodeShareInputOf("Other")]
[NodeLocalRootArgumentsTableIndex(5)] [NodeMaxDispatchGrid(4, 5, 6)] [NodeMaxRecursionDepth(3)] [NumThreads(8, 1, 1)]
void Full(DispatchNodeInputRecord<Job> input,
          [NodeID("Workers", 1)] [NodeArraySize(9)] [AllowSparseNodes] [MaxRecordsSharedWith(done)]
          NodeOutputArray<Job> workers,
          [MaxRecords(7)] EmptyNodeOutput done) {}

// CHECK-DAG: !{void ()* @Least, !"Least", null, null, [[LEAST:![0-9]+]]}
// CHECK-DAG: [[LEAST]] = !{i32 8, i32 15, i32 13, i32 3, i32 15, {{![0-9]+}}, i32 16, i32 -1, i32 4, [[THREADS:![0-9]+]],
// CHECK-DAG: [[THREADS]] = !{i32 1, i32 1, i32 1}
[Shader("node")] [NodeLaunch("thread")]
void Least() {}
