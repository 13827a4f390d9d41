
// ---------------------------------------------------------------------------------------------------------------------
// Lighting model @: a GGX specular lobe over Lambert's diffuse term, with a filtered shadow map.
// ---------------------------------------------------------------------------------------------------------------------

#ifndef LIGHT_COUNT_@
#define LIGHT_COUNT_@ 4
#endif
#define SQUARE_@(x) ((x) * (x))

struct Light@
{
    float3 position;
    float range;        // In metres
    float3 color;
    float4x4 toShadowMap;
};

cbuffer Lights@
{
    Light@ lights@[LIGHT_COUNT_@];
    float3 eye@;
    float roughness@;
};

Texture2D<float4> albedo@;
Texture2D<float> shadowMap@;
SamplerState materialSampler@;
SamplerComparisonState shadowSampler@;

// The distribution of microfacet normals, times their visibility.
float Specular@(float3 normal, float3 toEye, float3 toLight)
{
    const float alpha = SQUARE_@(roughness@);
    float cosine = saturate(dot(normal, normalize(toEye + toLight)));
    float distribution = SQUARE_@(alpha) / (3.14159265 * SQUARE_@(cosine * cosine * (alpha * alpha - 1.0) + 1.0));
    return distribution * 0.5 / max(lerp(2.0 * dot(normal, toLight) * dot(normal, toEye), 1.0, alpha), 1e-4);
}

// How much of a light reaches a point, from 0 to 1.
float Shadow@(Light@ light, float3 position)
{
    float4 projected = mul(light.toShadowMap, float4(position, 1.0));
    projected.xyz /= projected.w;
    if (any(abs(projected.xy) > 1.0))
    {
        return 1.0;
    }
    return shadowMap@.SampleCmpLevelZero(shadowSampler@, projected.xy * float2(0.5, -0.5) + 0.5, projected.z);
}

float3 Shade@(float3 position, float3 normal, float2 uv)
{
    float3 albedo = albedo@.Sample(materialSampler@, uv).rgb;
    float3 total = 0.0;
    for (uint index = 0; index < LIGHT_COUNT_@; ++index)
    {
        Light@ light = lights@[index];
        float3 toLight = light.position - position;
        float falloff = saturate(1.0 - length(toLight) / light.range);
        toLight = normalize(toLight);
        float3 reflected = albedo + Specular@(normal, normalize(eye@ - position), toLight);
        total += reflected * light.color * saturate(dot(normal, toLight)) * falloff * Shadow@(light, position);
    }
    return total;
}
