// RUN: %hlslc -T lib_6_9 %s | FileCheck %s

// The two calls look alike, but the query has moved on between them.
// CHECK-COUNT-2: call {{.*}} @dx.op.hitObject_FromRayQuery(
// CHECK: phi %dx.types.HitObject
RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> instances;
RayDesc ray;

[shader("raygeneration")]
void trace() {
  RayQuery<RAY_FLAG_NONE> query;
  query.TraceRayInline(scene, 0, 0xFF, ray);
  dx::HitObject hit = dx::HitObject::FromRayQuery(query);
  if (query.Proceed()) hit = dx::HitObject::FromRayQuery(query);
  instances[0] = hit.GetInstanceIndex();
}
