// Cook-Torrance shading with the GGX distribution.
#pragma once

#include "frame.hlsli"

struct PointLight
{
    float3 position;
    float radius;
    float3 color;
    float intensity;
};

struct Surface
{
    float3 position;
    float3 normal;
    float3 albedo;
    float metalness;
    float roughness;

    float3 reflectance()
    {
        return lerp(0.04, albedo, metalness);
    }
};

float distribution(float normalDotHalf, float roughness)
{
    float alphaSquared = pow(roughness, 4);
    float denominator = normalDotHalf * normalDotHalf * (alphaSquared - 1) + 1;
    return alphaSquared / (PI * denominator * denominator);
}

float visibility(float normalDotView, float normalDotLight, float roughness)
{
    float k = (roughness + 1) * (roughness + 1) / 8;
    return 0.25 / (lerp(normalDotView, 1, k) * lerp(normalDotLight, 1, k));
}

float3 fresnel(float3 reflectance, float cosine)
{
    return reflectance + (1 - reflectance) * pow(1 - cosine, 5);
}

float3 shade(Surface surface, float3 toEye, float3 toLight, float3 radiance)
{
    float3 halfway = normalize(toEye + toLight);
    float normalDotLight = saturate(dot(surface.normal, toLight));
    float3 reflected = fresnel(surface.reflectance(), saturate(dot(halfway, toEye)));
    float3 specular = reflected * distribution(saturate(dot(surface.normal, halfway)), surface.roughness)
        * visibility(saturate(dot(surface.normal, toEye)), normalDotLight, surface.roughness);
    float3 diffuse = (1 - reflected) * (1 - surface.metalness) * surface.albedo / PI;
    return (diffuse + specular) * radiance * normalDotLight;
}

float3 shade(Surface surface, float3 toEye, PointLight light)
{
    float3 offset = light.position - surface.position;
    float distanceSquared = dot(offset, offset);
    float window = saturate(1 - distanceSquared / (light.radius * light.radius));
    float falloff = window * window / (distanceSquared + 1);
    return shade(surface, toEye, offset * rsqrt(distanceSquared), light.color * light.intensity * falloff);
}
