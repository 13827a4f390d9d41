// RUN: %hlslc -T cs_6_5 -E main %s | FileCheck %s

RaytracingAccelerationStructure scene;
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: [[QUERY:%[0-9]+]] = call i32 @dx.op.allocateRayQuery(i32 178, i32 5)
  RayQuery<RAY_FLAG_FORCE_OPAQUE | RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH> query;
  RayDesc ray = { 0, 0, 0, 1, 0, 0, 2, 3 };
  // CHECK: @dx.op.rayQuery_TraceRayInline(i32 179, i32 [[QUERY]], {{.*}}, i32 16, i32 255, {{.*}}, float 2.000000e+00, float 3.000000e+00)
  query.TraceRayInline(scene, RAY_FLAG_CULL_BACK_FACING_TRIANGLES, 0xff, ray);
  // CHECK: @dx.op.rayQuery_Proceed.i1(i32 180, i32 [[QUERY]])
  query.Proceed();
  // CHECK: @dx.op.rayQuery_StateMatrix.f32(i32 188, i32 [[QUERY]], i32 1, i8 3)
  results[0] = query.CommittedObjectToWorld4x3()[3][1];
  // CHECK: @dx.op.rayQuery_StateVector.f32(i32 194, i32 [[QUERY]], i8 1)
  results[1] = query.CommittedTriangleBarycentrics().y;
}
