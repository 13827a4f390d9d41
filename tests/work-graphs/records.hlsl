// RUN: %hlslc -T lib_6_8 %s | FileCheck %s
// RUN: %hlslc -T lib_6_8 -Od %s | FileCheck %s

// A record keeps the layout of a structured buffer's element, in address space 6.
// CHECK: [[RECORD:%struct.Record[.0-9]*]] = type { i32, [6 x float], [6 x float], [2 x i32], i32, [3 x i32], double }
struct Record {
  bool flag;
  float2x3 columns;
  row_major float2x3 rows;
  uint2 counts;
  uint low : 4;
  uint high : 5;
  int table[3];
  double wide;

  uint total() { return counts.x + counts.y; }
};

RWStructuredBuffer<float> results;

// CHECK-LABEL: define void @Matrices()
// CHECK: [[INPUT:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeRecordHandle({{.*}} { i32 33, i32 88 })
// CHECK: [[POINTER:%[0-9]+]] = call [[RECORD]] addrspace(6)* @dx.op.getNodeRecordPtr{{.*}} [[INPUT]], i32 0)
// CHECK-DAG: [[POINTER]], i32 0, i32 1, i32 2
// CHECK-DAG: [[POINTER]], i32 0, i32 2, i32 1
[Shader("node")] [NodeLaunch("thread")]
void Matrices(ThreadNodeInputRecord<Record> input) {
  results[0] = input.Get().columns[0][1] - input.Get().rows._m01;
}

// CHECK-LABEL: define void @Narrow()
// CHECK: store i32 1, i32 addrspace(6)*
// CHECK: [[UNIT:%[0-9]+]] = load i32, i32 addrspace(6)*
// CHECK: [[OTHERS:%[0-9]+]] = and i32 [[UNIT]], -497
// CHECK: [[JOINED:%[0-9]+]] = or i32 [[OTHERS]], 48
// CHECK: store i32 [[JOINED]], i32 addrspace(6)*
[Shader("node")] [NodeLaunch("thread")]
void Narrow(RWThreadNodeInputRecord<Record> input) {
  input.Get().flag = true;
  input.Get().high = 3;
}

// CHECK-LABEL: define void @Indexed()
// CHECK-NOT: alloca
// CHECK-DAG: [[LANE:%[0-9]+]] = call i32 @dx.op.flattenedThreadIdInGroup
// CHECK-DAG: [[COUNT:%[0-9]+]] = call i32 @dx.op.getInputRecordCount
// CHECK-DAG: [[POINTER:%[0-9]+]] = call {{.*}} @dx.op.getNodeRecordPtr{{.*}}, i32 [[LANE]])
// CHECK-DAG: [[POINTER]], i32 0, i32 5, i32 [[COUNT]]
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void Indexed([MaxRecords(4)] GroupNodeInputRecords<Record> inputs, uint lane : SV_GroupIndex) {
  results[lane] = inputs[lane].table[inputs.Count()] + inputs.Get().total();
}

// What other threads may have written is read again after a barrier.
// CHECK-LABEL: define void @Shared()
// CHECK: [[INPUT:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeRecordHandle({{.*}} { i32 869, i32 8 })
// CHECK: [[SECOND:%[0-9]+]] = getelementptr {{.*}}, i32 0, i32 0, i32 1
// CHECK: load i32, i32 addrspace(6)* [[SECOND]]
// CHECK: atomicrmw umax i32 addrspace(6)* [[SECOND]], i32 7
// CHECK: call void @dx.op.barrierByNodeRecordHandle(i32 246, %dx.types.NodeRecordHandle [[INPUT]], i32 5)
// CHECK: call i1 @dx.op.finishedCrossGroupSharing(i32 243, %dx.types.NodeRecordHandle [[INPUT]])
// CHECK: load i32, i32 addrspace(6)* [[SECOND]]
struct [NodeTrackRWInputSharing] Totals { uint2 counts; };
[Shader("node")] [NodeDispatchGrid(2, 1, 1)] [NumThreads(4, 1, 1)]
void Shared(globallycoherent RWDispatchNodeInputRecord<Totals> input) {
  results[0] = input.Get().counts.y;
  InterlockedMax(input.Get().counts.y, 7u);
  Barrier(input, DEVICE_SCOPE | GROUP_SYNC);
  if (input.FinishedCrossGroupSharing())
    results[1] = input.Get().counts.y;
}
