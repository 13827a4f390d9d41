// RUN: %hlslc -T lib_6_3 %s | FileCheck %s
// RUN: %hlslc -T lib_6_6 -auto-binding-space 7 %s | FileCheck %s --check-prefix=BOUND
// RUN: %hlslc -T lib_6_3 -fcgl %s | FileCheck %s --check-prefix=HIGH

struct Payload { float3 color; uint depth; };
RaytracingAccelerationStructure scene : register(t3);
RWTexture2D<float4> images[4][2];

// CHECK: ; images {{.*}} U0u4294967295,space4294967295 8
// BOUND: ; images {{.*}} U0 u0,space7 8

// CHECK-LABEL: define void @"\01?Generate@@YAXXZ"()
// CHECK: [[PAYLOAD:%.*]] = alloca %struct.Payload
// CHECK: call void @dx.op.traceRay.struct.Payload({{.*}}, %struct.Payload* [[PAYLOAD]])
// CHECK: getelementptr [8 x {{.*}} !dx.nonuniform
// CHECK: call %dx.types.Handle @"dx.op.createHandleForLib.class.RWTexture2D
// BOUND: call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle
// BOUND-NEXT: @dx.op.annotateHandle
[shader("raygeneration")]
void Generate() {
  Payload payload = (Payload)0;
  RayDesc ray = { float3(0, 0, 0), 0, float3(0, 0, 1), 100 };
  TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, payload);
  images[NonUniformResourceIndex(payload.depth)][1][DispatchRaysIndex().xy] = float4(payload.color, 1);
}

void Reject(inout Payload payload) {
  payload.depth = 9;
  IgnoreHit();
}

// The payload is written before the shader ends.
// CHECK-LABEL: define void @"\01?AnyHit@@YAXUPayload@@UBuiltInTriangleIntersectionAttributes@@@Z"(%struct.Payload* noalias
// CHECK: store i32 9
// CHECK-NEXT: call void @dx.op.ignoreHit
// CHECK-NEXT: unreachable
[shader("anyhit")]
void AnyHit(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
  if (hit.barycentrics.x > 0.5)
    Reject(payload);
}

// The kind of shader, then the sizes of the payload and the attributes.
// CHECK: !{i32 8, i32 9, i32 6, i32 16, i32 7, i32 8,
// HIGH: AnyHit{{.*}}", i32 9, i32 16, i32 8}
