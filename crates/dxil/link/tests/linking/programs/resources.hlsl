// Registers are given at link time, to the resources that the linked shader uses.
#include "parts.hlsli"
struct Light { float3x3 turn; float power; };
cbuffer Scene { float4 tint; float4 unread; float2x2 warp; float4 palette[4]; }
ConstantBuffer<Light> sun;
Texture2D<float4> layers[2][3];
Texture2D<float> never_sampled;
Texture2D<float2> fixed : register(t2, space1);
Texture2D<float> bindless[] : register(t0, space2);
StructuredBuffer<Light> lights;
RWByteAddressBuffer sums;
SamplerState smooth;

float4 shade(float2 uv, uint layer, bool detailed);
void tally(double2 amounts);

#if IN_PART(1)
export float4 shade(float2 uv, uint layer, bool detailed) {
    float4 color = layers[layer % 2][NonUniformResourceIndex(layer % 3)].Sample(smooth, mul(warp, uv)) * palette[layer % 4];
    if (detailed)
        color += never_sampled.Sample(smooth, uv) + unread;
    color.w += bindless[5].Load(0) + bindless[layer].Load(0);
    color.xyz += mul(lights[layer].turn, sun.turn[1]) + fixed.Load(0).xyx;
    return color * tint + sin(color) + dot(color, tint) + any(color > 2);
}

export void tally(double2 amounts) {
    sums.Store<double3>(8, sums.Load<double3>(64) + amounts.xyx);
}
#endif

#if IN_PART(2)
[shader("pixel")]
float4 main(float2 uv : UV, float ignored : EXTRA, nointerpolation uint layer : LAYER) : SV_Target {
    tally(uv);
    return shade(uv, layer, false) * sun.power * tint.w;
}
#endif
