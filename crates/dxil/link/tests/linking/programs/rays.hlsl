// Ray-tracing shaders, which can only be linked into a library.
#include "parts.hlsli"
#if __SHADER_TARGET_MINOR < 7
struct Payload { float3 color; float2x2 spread; };
#else
struct [raypayload] Payload {
    float3 color : read(caller, anyhit) : write(caller, anyhit, miss);
    float2x2 spread : read(caller, anyhit) : write(caller, anyhit);
};
#endif
RaytracingAccelerationStructure scene : register(t0);
RWTexture2D<float4> image : register(u0);
cbuffer Sky : register(b0) { float3 horizon; }

void trace(float3 origin, inout Payload payload);
void darken(inout Payload payload, uint i);

#if IN_PART(1)
static float3 ambient = horizon / 4;
RaytracingShaderConfig config = { 28, 8 };

export void trace(float3 origin, inout Payload payload) {
    RayDesc ray = { origin, 0, float3(0, 0, 1), 100 };
    TraceRay(scene, RAY_FLAG_NONE, 0xFF, 0, 1, 0, ray, payload);
}

export void darken(inout Payload payload, uint i) {
    ambient *= 0.5;
    payload.color += ambient;
    payload.spread[i % 2] = 0;
}

[shader("miss")]
void sky(inout Payload payload) { payload.color = horizon; }
#endif

#if IN_PART(2)
TriangleHitGroup group = { "cutout", "" };

[shader("raygeneration")]
void generate() {
    Payload payload = (Payload)0;
    trace(DispatchRaysIndex(), payload);
    image[DispatchRaysIndex().xy] = float4(payload.color, payload.spread._12);
}

[shader("anyhit")]
void cutout(inout Payload payload, BuiltInTriangleIntersectionAttributes hit) {
    darken(payload, PrimitiveIndex());
    if (hit.barycentrics.x > 0.5)
        IgnoreHit();
}
#endif
