// RUN: %hlslc -T lib_6_8 %s | FileCheck %s
// RUN: %hlslc -T lib_6_8 -fcgl %s | FileCheck %s --check-prefix=HIGH

struct Item { uint value; };
uint count;

void fill(inout ThreadNodeOutputRecords<Item> items, uint index) { items[index].value = index; }

// CHECK-LABEL: define void @Emit()
// CHECK-DAG: [[RAW:%[0-9]+]] = call {{.*}} @dx.op.createNodeOutputHandle(i32 247, i32 0)
// CHECK-DAG: [[ONE:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeHandle({{.*}} [[RAW]], {{.*}} { i32 6, i32 4 })
// CHECK-DAG: [[RAW_ARRAY:%[0-9]+]] = call {{.*}} @dx.op.createNodeOutputHandle(i32 247, i32 1)
// CHECK-DAG: [[ARRAY:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeHandle({{.*}} [[RAW_ARRAY]], {{.*}} { i32 26, i32 0 })

// HIGH-LABEL: define void @Emit(%"struct.NodeOutput<Item>"* %one, %struct.EmptyNodeOutputArray* %many)
// HIGH: @"dx.hl.createnodeoutputhandle..{{.*}}"(i32 11, i32 1)
[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void Emit([MaxRecords(16)] NodeOutput<Item> one, [MaxRecords(2)] [UnboundedSparseNodes] EmptyNodeOutputArray many) {
  // CHECK: [[NEW:%[0-9]+]] = call {{.*}} @dx.op.allocateNodeOutputRecords({{.*}} [[ONE]], i32 {{%[0-9]+}}, i1 true)
  // CHECK: [[ITEMS:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeRecordHandle({{.*}} [[NEW]], {{.*}} { i32 38, i32 4 })
  // CHECK: @dx.op.getNodeRecordPtr.struct.Item(i32 239, %dx.types.NodeRecordHandle [[ITEMS]], i32 %
  // CHECK: call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle [[ITEMS]])
  // HIGH: call %dx.types.NodeRecordHandle @"dx.hl.op..{{.*}}"(i32 331,
  // HIGH: call void @"dx.hl.op..{{.*}}"(i32 335,
  ThreadNodeOutputRecords<Item> items = one.GetThreadNodeOutputRecords(count);
  for (uint index = 0; index < count; index++)
    fill(items, index);
  items.OutputComplete();

  // Each iteration has records of its own, so none is used once complete.
  // CHECK: @dx.op.allocateNodeOutputRecords({{.*}} [[ONE]], i32 1, i1 false)
  for (uint round = 0; round < count; round++) {
    GroupNodeOutputRecords<Item> shared_ = one.GetGroupNodeOutputRecords(1);
    shared_.Get().value = round;
    shared_.OutputComplete();
  }

  // CHECK: [[RAW_THIRD:%[0-9]+]] = call {{.*}} @dx.op.indexNodeHandle(i32 248, %dx.types.NodeHandle [[ARRAY]], i32 3)
  // CHECK: [[THIRD:%[0-9]+]] = call {{.*}} @dx.op.annotateNodeHandle({{.*}} [[RAW_THIRD]],
  // CHECK: call i1 @dx.op.nodeOutputIsValid(i32 252, %dx.types.NodeHandle [[THIRD]])
  // CHECK: call void @dx.op.incrementOutputCount(i32 240, %dx.types.NodeHandle [[THIRD]], i32 2, i1 false)
  // HIGH: @"dx.hl.indexnodehandle..{{.*}}"(i32 12, %dx.types.NodeHandle {{.*}}, i32 3)
  if (many[3].IsValid())
    many[3].GroupIncrementOutputCount(2);
}
