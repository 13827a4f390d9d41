// The constants that every pass of a frame shares.
#pragma once

static const float PI = 3.14159265;

cbuffer Frame : register(b0)
{
    float4x4 viewProjection;
    float4x4 view;
    float4x4 inverseProjection;
    float3 cameraPosition;
    float time;
    float2 screenSize;
    float deltaTime;
};

// Where a pixel at a depth lies in view space.
float3 viewPosition(float2 uv, float depth)
{
    float4 position = mul(inverseProjection, float4(uv.x * 2 - 1, 1 - uv.y * 2, depth, 1));
    return position.xyz / position.w;
}

float luminance(float3 color)
{
    return dot(color, float3(0.2126, 0.7152, 0.0722));
}
