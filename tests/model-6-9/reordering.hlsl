// RUN: %hlslc -T lib_6_9 %s | FileCheck %s
// RUN: %hlslc -T lib_6_9 %s -fcgl | FileCheck %s --check-prefix=HL

struct [raypayload] Payload { float3 color : read(caller, closesthit) : write(caller, closesthit); };
struct Attributes { float2 barycentrics; };
struct Candidate { dx::HitObject hit; float weight; };

RaytracingAccelerationStructure scene;
reordercoherent RWStructuredBuffer<float> results;

// CHECK-LABEL: define void @"\01?trace@@
// CHECK: [[HIT:%[0-9]+]] = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.Payload(i32 262,
// CHECK: @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject [[HIT]], i32 undef, i32 0)
// CHECK: [[NOP:%[0-9]+]] = call %dx.types.HitObject @dx.op.hitObject_MakeNop(i32 266)
// CHECK: @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject [[NOP]], i32 3, i32 2)
// CHECK: [[SET:%[0-9]+]] = call %dx.types.HitObject @dx.op.hitObject_SetShaderTableIndex(i32 287, %dx.types.HitObject [[HIT]], i32 7)
// CHECK: @dx.op.hitObject_Invoke.struct.Payload(i32 267, %dx.types.HitObject [[SET]],
// CHECK: @dx.op.hitObject_StateMatrix.f32(i32 279, %dx.types.HitObject [[HIT]], i32 2, i32 3)
// CHECK: reordercoherent RWStructuredBuffer
// CHECK: @dx.op.barrierByMemoryType(i32 244, i32 1, i32 8)
// HL: (i32 389, %dx.types.HitObject* %{{[^,]*}}, %dx.types.Handle
// HL: (i32 359, %dx.types.HitObject* %hit)
// HL: (i32 388, %dx.types.HitObject* %copy, i32 7)
[shader("raygeneration")]
void trace() {
  Payload payload = (Payload)0;
  dx::HitObject hit = dx::HitObject::TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, (RayDesc)1, payload);
  dx::MaybeReorderThread(hit);
  dx::MaybeReorderThread(3, 2);
  dx::HitObject copy = hit;
  copy.SetShaderTableIndex(7);
  dx::HitObject::Invoke(copy, payload);
  results[0] = hit.GetObjectToWorld4x3()[3][2] + payload.color.x;
  Barrier(UAV_MEMORY, REORDER_SCOPE);
}

// What the other shaders write to a payload, and a change to a hit object, go around a loop.
// CHECK-LABEL: define void @"\01?walk@@
// CHECK-DAG: phi float
// CHECK-DAG: phi %dx.types.HitObject
// CHECK: @dx.op.hitObject_Invoke.struct.Payload(
[shader("raygeneration")]
void walk() {
  Payload payload = (Payload)0;
  dx::HitObject hit = dx::HitObject::MakeMiss(RAY_FLAG_NONE, 0, (RayDesc)1);
  for (uint i = 0; i < DispatchRaysIndex().x; i++) {
    dx::HitObject::Invoke(hit, payload);
    hit.SetShaderTableIndex(i);
  }
  results[2] = payload.color.x;
}

using namespace dx;

// A hit object that nothing sets is empty, wherever it is declared.
// CHECK-LABEL: define void @"\01?query@@
// CHECK-DAG: @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
// CHECK-DAG: @dx.op.hitObject_MakeNop(i32 266)
// CHECK-DAG: @dx.op.hitObject_FromRayQueryWithAttrs.struct.Attributes(i32 264, i32 %{{.*}}, i32 5,
// CHECK-DAG: @dx.op.hitObject_MakeMiss(i32 265, i32 0, i32 4,
// CHECK: @dx.op.hitObject_Attributes.struct.Attributes(i32 289,
// CHECK: @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %{{.*}}, i32 8)
[shader("raygeneration")]
void query() {
  RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> search;
  search.TraceRayInline(scene, RAY_FLAG_FORCE_OMM_2_STATE, 0xff, (RayDesc)1);
  const uint2 index = DispatchRaysIndex().xy;
  Attributes attributes = { 0, 1 };
  Candidate candidates[3];
  candidates[1].hit = HitObject();
  candidates[index.x].hit = HitObject::FromRayQuery(search, 5, attributes);
  HitObject chosen = candidates[index.y].hit;
  if (chosen.IsNop()) chosen = chosen.MakeMiss(RAY_FLAG_NONE, 4, (RayDesc)1);
  chosen.GetAttributes(attributes);
  results[1] = attributes.barycentrics.y + chosen.LoadLocalRootTableConstant(8);
}
