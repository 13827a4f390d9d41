// A full-screen pass from scene light to the display, with its root signature in the source.
// RUN: %hlslc -T vs_6_6 -E fullScreenTriangle %s | FileCheck %s --check-prefix=VERTEX
// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s
// VERTEX: ; SV_VertexID
// CHECK: call %dx.types.ResRet.f32 @dx.op.sample.f32

#define ROOT_SIGNATURE \
    "RootConstants(num32BitConstants = 4, b0), " \
    "DescriptorTable(SRV(t0, numDescriptors = 2), visibility = SHADER_VISIBILITY_PIXEL), " \
    "StaticSampler(s0, filter = FILTER_MIN_MAG_MIP_LINEAR, addressU = TEXTURE_ADDRESS_CLAMP, " \
    "addressV = TEXTURE_ADDRESS_CLAMP)"

enum class Curve : uint { Clamp, Reinhard, Filmic };

cbuffer Settings : register(b0)
{
    float exposure;
    float bloomStrength;
    float vignette;
    Curve curve;
};

Texture2D<float3> scene : register(t0);
Texture2D<float3> bloom : register(t1);
SamplerState bilinear : register(s0);

namespace color
{
    float3 compress(float3 light, Curve curve)
    {
        switch (curve)
        {
        case Curve::Reinhard:
            return light / (1 + light);
        case Curve::Filmic:
            return saturate(light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14));
        default:
            return saturate(light);
        }
    }

    float3 toSrgb(float3 light)
    {
        return select(light <= 0.0031308, light * 12.92, 1.055 * pow(light, 1 / 2.4) - 0.055);
    }
}

[RootSignature(ROOT_SIGNATURE)]
void fullScreenTriangle(uint vertex : SV_VertexID, out float4 position : SV_Position, out float2 uv : TEXCOORD)
{
    uv = float2(vertex << 1 & 2, vertex & 2);
    position = float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);
}

[RootSignature(ROOT_SIGNATURE)]
float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target
{
    float3 light = lerp(scene[uint2(position.xy)], bloom.Sample(bilinear, uv), bloomStrength) * exposure;
    light *= 1 - vignette * smoothstep(0.3, 0.8, length(uv - 0.5));
    float dither = frac(dot(position.xy, float2(0.7548777, 0.5698403))) - 0.5;
    return float4(color::toSrgb(color::compress(light, curve)) + dither / 255, 1);
}
