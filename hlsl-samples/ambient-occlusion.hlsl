// Screen-space ambient occlusion from the depth buffer alone, sampled along a spiral.
// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s
// CHECK-DAG: call float @dx.op.unary.f32(i32 85,
// CHECK-DAG: call %dx.types.ResRet.f32 @dx.op.sampleLevel.f32

#include "include/frame.hlsli"

static const float GOLDEN_ANGLE = 2.39996323;

cbuffer Occlusion : register(b1)
{
    float radius;
    float bias;
    float strength;
    uint sampleCount;
};

Texture2D<float> depthBuffer : register(t0);
SamplerState nearest : register(s0);

float3 positionAt(float2 uv)
{
    return viewPosition(uv, depthBuffer.SampleLevel(nearest, uv, 0));
}

uint hash(uint2 pixel)
{
    uint state = pixel.x * 747796405u + pixel.y * 2891336453u;
    state = (state ^ state >> 15) * 277803737u;
    return state ^ state >> 13;
}

float main(float4 pixel : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 center = positionAt(uv);
    float3 normal = normalize(cross(ddx_fine(center), ddy_fine(center)));
    float twist = hash(uint2(pixel.xy)) * (2 * PI / 4294967296.0);

    float occlusion = 0;
    [loop] for (uint tap = 0; tap < sampleCount; tap++)
    {
        float2 direction;
        sincos(twist + tap * GOLDEN_ANGLE, direction.y, direction.x);
        float2 tapUv = uv + direction * sqrt((tap + 0.5) / sampleCount) * radius / center.z;
        if (any(tapUv != saturate(tapUv)))
            continue;

        float3 offset = positionAt(tapUv) - center;
        float distanceSquared = dot(offset, offset);
        float fade = saturate(1 - distanceSquared / (radius * radius));
        occlusion += fade * max(dot(offset, normal) - bias, 0) * rsqrt(distanceSquared + 1e-4);
    }
    return saturate(1 - strength * occlusion / sampleCount);
}
