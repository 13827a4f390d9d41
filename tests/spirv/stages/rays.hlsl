// RUN: %hlslc -spirv -T lib_6_3 -fspv-target-env=vulkan1.2 %s | FileCheck %s
// RUN: %hlslc -spirv -T lib_6_3 -fspv-extension=SPV_NV_ray_tracing %s | FileCheck %s --check-prefix=NV

struct Payload { float distance; };
struct Hit { float2 uv; };
RaytracingAccelerationStructure scene;

// CHECK-LABEL: %closest = OpFunction
// CHECK: [[SENT:%[0-9]+]] = OpAccessChain %_ptr_RayPayloadKHR_float [[OUTGOING:%[0-9]+]] %uint_0
// CHECK: OpTraceRayKHR {{%[0-9]+}} %uint_1 %uint_2 %uint_3 %uint_4 %uint_5 {{.*}} %float_9 [[OUTGOING]]
// CHECK: [[RETURNED:%[0-9]+]] = OpLoad %float [[SENT]]
// CHECK: OpStore {{%[0-9]+}} [[RETURNED]]
// NV: OpTraceNV {{.*}} %float_9 %uint_0
[shader("closesthit")]
void closest(inout Payload payload, Hit hit) {
    RayDesc ray = { 0, 0, 0, 0, 0, 0, 1, 9 };
    TraceRay(scene, 1, 2, 3, 4, 5, ray, payload);
}

void skip(inout float distance) {
    distance = 7;
    IgnoreHit();
}

// What a function has written to the payload is kept when the shader ends inside it.
// CHECK-LABEL: %any = OpFunction
// CHECK: OpStore {{%[0-9]+}} %float_7
// CHECK-NEXT: OpIgnoreIntersectionKHR
[shader("anyhit")]
void any(inout Payload payload, Hit hit) {
    skip(payload.distance);
}

// CHECK-LABEL: %box = OpFunction
// CHECK: OpAccessChain %_ptr_HitAttributeKHR_v2float
// CHECK: OpReportIntersectionKHR %bool %float_1 %uint_2
[shader("intersection")]
void box() {
    Hit hit = { 3, 4 };
    ReportHit(1, 2, hit);
}
