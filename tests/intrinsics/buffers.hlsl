// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s --check-prefix=WORDS

struct Record {
  bool isLive;
  double weight;
  float2x3 columns;
  row_major float2x3 rows;
  uint4 tags[2];
};

RWStructuredBuffer<Record> records;
AppendStructuredBuffer<uint2> queue;
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 9, i32 0, i32 1, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  records[9].isLive = true;
  // CHECK: @dx.op.rawBufferStore.f64({{.*}}, i32 9, i32 8, double 2.000000e+00, {{.*}}, i8 1, i32 8)
  // WORDS: @dx.op.bufferStore.i32({{.*}}, i32 9, i32 8, i32 {{.*}}, i32 undef, i32 undef, i8 3)
  records[9].weight = 2;

  // CHECK: @dx.op.rawBufferStore.f32({{.*}}, i32 9, i32 20, float 1.000000e+00, float undef,
  // CHECK: @dx.op.rawBufferStore.f32({{.*}}, i32 9, i32 28, float 2.000000e+00, float undef,
  // CHECK: @dx.op.rawBufferStore.f32({{.*}}, i32 9, i32 36, float 3.000000e+00, float undef,
  records[9].columns[1] = float3(1, 2, 3);
  // CHECK: @dx.op.rawBufferStore.f32({{.*}}, i32 9, i32 52, float 1.000000e+00,
  records[9].rows[1] = float3(1, 2, 3);

  // A swizzle leaves the components between its own alone.
  // CHECK-DAG: @dx.op.rawBufferStore.i32({{.*}}, i32 9, i32 80, i32 6, i32 undef, i32 undef, i32 undef, i8 1,
  // CHECK-DAG: @dx.op.rawBufferStore.i32({{.*}}, i32 9, i32 92, i32 5, i32 undef, i32 undef, i32 undef, i8 1,
  records[9].tags[1].wx = uint2(5, 6);

  // CHECK: [[SLOT:%[0-9]+]] = call i32 @dx.op.bufferUpdateCounter({{.*}}, i8 1)
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 [[SLOT]], i32 0, i32 {{.*}}, i32 96, i32 undef, i32 undef, i8 3,
  uint count, stride;
  records.GetDimensions(count, stride);
  queue.Append(uint2(count, stride));

  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 16, i32 undef, i32 1, i32 3, i32 2, i32 4, i8 15,
  bytes.Store(16, int2x2(1, 2, 3, 4));
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 32, i32 undef, i32 1, i32 2, i32 3, i32 4, i8 15,
  row_major int2x2 byRows = int2x2(1, 2, 3, 4);
  bytes.Store(32, byRows);
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 48, i32 undef, i32 1, i32 3, i32 2, i32 4, i8 15,
  bytes.Store<int2x2>(48, byRows);
}
