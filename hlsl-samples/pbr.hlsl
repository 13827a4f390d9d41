// Forward physically based shading: normal mapping, a shadowed sun, point lights and image-based light.
// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s
// CHECK-DAG: call %dx.types.ResRet.f32 @dx.op.sampleCmpLevelZero.f32
// CHECK-DAG: call void @dx.op.discard

#include "include/lighting.hlsli"

// A build may set these, and MAX_LIGHTS, SHADOW_BIAS, NO_ALPHA_TEST and NO_NORMAL_MAP.
#ifndef SHADOW_RADIUS
#define SHADOW_RADIUS 1
#endif
#ifndef MIN_ROUGHNESS
#define MIN_ROUGHNESS 0.045
#endif

struct Material
{
    float4 tint;
    float3 emission;
    float alphaCutoff;
};

cbuffer Lights : register(b1)
{
    float4x4 shadowMatrix;
    float3 sunDirection;
    uint lightCount;
    float3 sunColor;
    float environmentMipCount;
};

ConstantBuffer<Material> material : register(b2);
Texture2D albedoMap : register(t0);
Texture2D<float2> normalMap : register(t1);
Texture2D<float3> occlusionRoughnessMetalness : register(t2);
Texture2D<float> shadowMap : register(t3);
TextureCube<float3> environment : register(t4);
StructuredBuffer<PointLight> lights : register(t5);
SamplerState trilinear : register(s0);
SamplerComparisonState shadowSampler : register(s1);

struct Interpolants
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD;
};

float3 mappedNormal(Interpolants input)
{
#ifdef NO_NORMAL_MAP
    return normalize(input.normal);
#else
    float2 slope = normalMap.Sample(trilinear, input.uv) * 2 - 1;
    float3 bitangent = cross(input.normal, input.tangent.xyz) * input.tangent.w;
    float3x3 basis = float3x3(input.tangent.xyz, bitangent, input.normal);
    return normalize(mul(float3(slope, sqrt(saturate(1 - dot(slope, slope)))), basis));
#endif
}

float sunlight(float3 position)
{
    float3 projected = mul(shadowMatrix, float4(position, 1)).xyz;
#ifdef SHADOW_BIAS
    projected.z -= SHADOW_BIAS;
#endif
    float sum = 0;
    [unroll] for (int y = -SHADOW_RADIUS; y <= SHADOW_RADIUS; y++)
        [unroll] for (int x = -SHADOW_RADIUS; x <= SHADOW_RADIUS; x++)
            sum += shadowMap.SampleCmpLevelZero(shadowSampler, projected.xy, projected.z, int2(x, y));
    return sum / ((2 * SHADOW_RADIUS + 1) * (2 * SHADOW_RADIUS + 1));
}

float4 main(Interpolants input) : SV_Target
{
    float4 albedo = albedoMap.Sample(trilinear, input.uv) * material.tint;
#ifndef NO_ALPHA_TEST
    clip(albedo.a - material.alphaCutoff);
#endif

    float3 packed = occlusionRoughnessMetalness.Sample(trilinear, input.uv);
    Surface surface = { input.position, mappedNormal(input), albedo.rgb, packed.b, max(packed.g, MIN_ROUGHNESS) };
    float3 toEye = normalize(cameraPosition - input.position);

    float3 color = material.emission + shade(surface, toEye, -sunDirection, sunColor * sunlight(input.position));
    for (uint index = 0; index < lightCount; index++)
    {
#ifdef MAX_LIGHTS
        if (index == MAX_LIGHTS)
            break;
#endif
        color += shade(surface, toEye, lights[index]);
    }

    float mip = surface.roughness * environmentMipCount;
    float3 mirrored = environment.SampleLevel(trilinear, reflect(-toEye, surface.normal), mip);
    color += packed.r * mirrored * fresnel(surface.reflectance(), saturate(dot(surface.normal, toEye)));
    return float4(color, albedo.a);
}
