// Tiled deferred shading: each group culls the lights against its tile's box, then shades with those left.
// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// CHECK-DAG: atomicrmw umin
// CHECK-DAG: call void @dx.op.barrier
// CHECK-DAG: call void @dx.op.textureStore.f32

#include "include/lighting.hlsli"

#define TILE_SIZE 16
#define MAX_TILE_LIGHTS 256

Texture2D<float> depthBuffer : register(t0);
Texture2D albedoMetalness : register(t1);
Texture2D normalRoughness : register(t2);
StructuredBuffer<PointLight> viewSpaceLights : register(t3);
RWTexture2D<float3> radiance : register(u0);

groupshared uint nearestDepth;
groupshared uint farthestDepth;
groupshared uint tileLightCount;
groupshared uint tileLights[MAX_TILE_LIGHTS];

struct Box
{
    float3 low;
    float3 high;

    bool touches(PointLight light)
    {
        float3 gap = light.position - clamp(light.position, low, high);
        return dot(gap, gap) <= light.radius * light.radius;
    }
};

Box tileBounds(uint2 tile)
{
    Box box = { (float3)1e30, (float3)-1e30 };
    [unroll] for (uint corner = 0; corner < 8; corner++)
    {
        float2 uv = (tile + uint2(corner & 1, corner >> 1 & 1)) * TILE_SIZE / screenSize;
        float3 position = viewPosition(uv, asfloat(corner & 4 ? farthestDepth : nearestDepth));
        box.low = min(box.low, position);
        box.high = max(box.high, position);
    }
    return box;
}

void cullLights(Box bounds, uint thread)
{
    uint lightCount, stride;
    viewSpaceLights.GetDimensions(lightCount, stride);
    for (uint index = thread; index < lightCount; index += TILE_SIZE * TILE_SIZE)
    {
        if (!bounds.touches(viewSpaceLights[index]))
            continue;
        uint slot;
        InterlockedAdd(tileLightCount, 1, slot);
        if (slot < MAX_TILE_LIGHTS)
            tileLights[slot] = index;
    }
}

[numthreads(TILE_SIZE, TILE_SIZE, 1)]
void main(uint2 pixel : SV_DispatchThreadID, uint2 tile : SV_GroupID, uint thread : SV_GroupIndex)
{
    if (thread == 0)
    {
        nearestDepth = 0xffffffff;
        farthestDepth = 0;
        tileLightCount = 0;
    }
    GroupMemoryBarrierWithGroupSync();

    // Depths are never negative, so their bits order as they do.
    float depth = depthBuffer[pixel];
    InterlockedMin(nearestDepth, asuint(depth));
    InterlockedMax(farthestDepth, asuint(depth));
    GroupMemoryBarrierWithGroupSync();

    cullLights(tileBounds(tile), thread);
    GroupMemoryBarrierWithGroupSync();

    Surface surface;
    surface.position = viewPosition((pixel + 0.5) / screenSize, depth);
    surface.normal = normalize(normalRoughness[pixel].xyz * 2 - 1);
    surface.roughness = normalRoughness[pixel].w;
    surface.albedo = albedoMetalness[pixel].rgb;
    surface.metalness = albedoMetalness[pixel].a;

    float3 color = 0;
    for (uint slot = 0; slot < min(tileLightCount, MAX_TILE_LIGHTS); slot++)
        color += shade(surface, normalize(-surface.position), viewSpaceLights[tileLights[slot]]);
    radiance[pixel] = color;
}
