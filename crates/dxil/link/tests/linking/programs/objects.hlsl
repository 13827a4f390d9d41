// Only lib_6_x passes resources between libraries.
#include "parts.hlsli"
struct Material { Texture2D<float4> image; float gain; };
Texture2D<float4> images[4] : register(t0);
SamplerState smooth : register(s0);
RWBuffer<float> counts : register(u0);

float4 fetch(Material material, SamplerState state, float2 uv);
Texture2D<float4> pick(uint i);
void count(RWBuffer<float> target, uint i);
float4 corner(Texture2D<float4> choices[4], uint i);

#if IN_PART(1)
export float4 fetch(Material material, SamplerState state, float2 uv) {
    return material.image.Sample(state, uv) * material.gain;
}

export Texture2D<float4> pick(uint i) {
    if (i & 1)
        return images[1];
    return images[i % 4];
}

export float4 corner(Texture2D<float4> choices[4], uint i) { return choices[i % 4][uint2(0, 0)]; }

export void count(RWBuffer<float> target, uint i) { target[i] = i; }
#endif

#if IN_PART(2)
[shader("pixel")]
float4 main(float2 uv : UV, nointerpolation uint i : INDEX) : SV_Target {
    Material material = { pick(i), 2 };
    count(counts, i);
    Material plain = { images[3], 1 };
    return fetch(material, smooth, uv) + fetch(plain, smooth, uv.yx) + corner(images, i);
}
#endif
