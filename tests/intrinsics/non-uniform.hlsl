// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// The mark outlasts arithmetic on the index, and does not spread to other uses of the same value.

Buffer<float> tables[] : register(t0);

float main(uint index : A) : SV_Target {
  // CHECK: [[INDEX:%[0-9]+]] = call i32 @dx.op.loadInput
  // CHECK-DAG: @dx.op.createHandle({{.*}}, i1 true)
  // CHECK-DAG: @dx.op.createHandle({{.*}}, i32 [[INDEX]], i1 false)
  return tables[NonUniformResourceIndex(index + 1) + 2][0] + tables[index][0] + NonUniformResourceIndex(index);
}
