// Sun shadows from inline ray tracing, with alpha-tested foliage.
// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// CHECK: call void @dx.op.rayQuery_TraceRayInline
// CHECK: call void @dx.op.rayQuery_CommitNonOpaqueTriangleHit

#include "include/frame.hlsli"

cbuffer Sun : register(b1)
{
    float4x4 inverseView;
    float3 toSun;
    float shadowDistance;
};

RaytracingAccelerationStructure world : register(t0);
Texture2D<float> depthBuffer : register(t1);
// By instance: the texture coordinates of each triangle's corners, and the opacity.
StructuredBuffer<float3x2> triangleUvs[] : register(t0, space1);
Texture2D<float> opacityMaps[] : register(t0, space2);
SamplerState bilinear : register(s0);
RWTexture2D<unorm float> sunlight : register(u0);

bool isSolid(uint instance, uint primitive, float2 barycentrics)
{
    float3 weights = float3(1 - barycentrics.x - barycentrics.y, barycentrics);
    float2 uv = mul(weights, triangleUvs[NonUniformResourceIndex(instance)][primitive]);
    return opacityMaps[NonUniformResourceIndex(instance)].SampleLevel(bilinear, uv, 0) > 0.5;
}

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID)
{
    float3 position = viewPosition((pixel + 0.5) / screenSize, depthBuffer[pixel]);

    RayDesc ray;
    ray.Origin = mul(inverseView, float4(position, 1)).xyz;
    ray.Direction = toSun;
    ray.TMin = 0.002 * length(position);
    ray.TMax = shadowDistance;

    RayQuery<RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH | RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES> query;
    query.TraceRayInline(world, RAY_FLAG_NONE, 0xff, ray);
    while (query.Proceed())
    {
        if (isSolid(query.CandidateInstanceID(), query.CandidatePrimitiveIndex(), query.CandidateTriangleBarycentrics()))
            query.CommitNonOpaqueTriangleHit();
    }
    sunlight[pixel] = query.CommittedStatus() == COMMITTED_NOTHING;
}
