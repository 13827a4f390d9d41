// RUN: %hlslc -T lib_6_5 -exports generate %s | FileCheck %s --check-prefix=GENERATE
// RUN: %hlslc -T lib_6_5 -exports intersect %s | FileCheck %s --check-prefix=INTERSECT
// RUN: %hlslc -T lib_6_5 -exports filter %s | FileCheck %s --check-prefix=FILTER

struct Payload { uint count; };
struct Attributes { float weight; };

RaytracingAccelerationStructure scene;
RWBuffer<uint> results;

// What one round leaves in the payload goes into the next.
// GENERATE: [[COUNT:%[0-9]+]] = phi i32
// GENERATE: store i32
// GENERATE: @dx.op.traceRay.struct.Payload(i32 157, %dx.types.Handle %{{[0-9]+}}, i32 1, i32 2, i32 3, i32 4, i32 5,
// GENERATE-SAME: float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00, float 5.000000e+00,
// GENERATE: [[TRACED:%[0-9]+]] = load i32
// GENERATE: store i32 [[TRACED]]
// GENERATE: @dx.op.callShader.struct.Payload(i32 159, i32 9,
// GENERATE: [[CALLED:%[0-9]+]] = load i32
// GENERATE: @dx.op.bufferStore.i32({{.*}}, i32 [[CALLED]], i8 15)
[shader("raygeneration")]
void generate() {
  Payload payload = { 7 };
  RayDesc ray = { 1, 2, 3, 4, 5, 6, 7, 8 };
  do TraceRay(scene, 1, 2, 3, 4, 5, ray, payload);
  while (payload.count < DispatchRaysIndex().y);
  CallShader(9, payload);
  results[0] = payload.count;
}

// INTERSECT: [[WEIGHT:%[0-9]+]] = call float @dx.op.objectToWorld.f32(i32 151, i32 1, i8 3)
// INTERSECT: store float [[WEIGHT]]
// INTERSECT: call i1 @dx.op.reportHit.struct.Attributes(i32 158, float 2.000000e+00, i32 6,
[shader("intersection")]
void intersect() {
  Attributes attributes = { ObjectToWorld4x3()[3][1] };
  results[0] = ReportHit(2, 6, attributes);
}

void reject(inout Payload payload) {
  payload.count = 11;
  IgnoreHit();
}

// The payload keeps what was written before the shader ended, even by a callee.
// FILTER: store i32 11
// FILTER-NEXT: call void @dx.op.ignoreHit(i32 155)
// FILTER-NEXT: unreachable
// FILTER: store i32 12
// FILTER-NEXT: call void @dx.op.acceptHitAndEndSearch(i32 156)
// FILTER-NEXT: unreachable
[shader("anyhit")]
void filter(inout Payload payload, Attributes attributes) {
  if (attributes.weight < RayTMin()) reject(payload);
  payload.count = 12;
  AcceptHitAndEndSearch();
}
