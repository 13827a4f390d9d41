// Terrain patches, tessellated by their size on screen and displaced by a height map.
// RUN: %hlslc -T hs_6_6 -E hull %s | FileCheck %s --check-prefix=HULL
// RUN: %hlslc -T ds_6_6 -E domain %s | FileCheck %s --check-prefix=DOMAIN
// HULL: call void @dx.op.storePatchConstant.f32
// DOMAIN: call float @dx.op.domainLocation.f32

#include "include/frame.hlsli"

cbuffer Terrain : register(b1)
{
    float heightScale;
    float pixelsPerEdge;
    float texelSpacing;
};

Texture2D<float> heightMap : register(t0);
SamplerState bilinear : register(s0);

struct ControlPoint
{
    float3 position : POSITION;
    float2 uv : TEXCOORD;
};

struct Factors
{
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
};

// Both patches at an edge compute the same factor, so no cracks open between them.
float edgeFactor(float3 from, float3 to)
{
    float pixels = distance(from, to) * screenSize.y / distance(cameraPosition, (from + to) / 2);
    return clamp(pixels / pixelsPerEdge, 1, 64);
}

Factors patchFactors(InputPatch<ControlPoint, 4> patch)
{
    Factors factors;
    [unroll] for (uint edge = 0; edge < 4; edge++)
        factors.edges[edge] = edgeFactor(patch[(edge + 3) % 4].position, patch[edge].position);
    factors.inside[0] = max(factors.edges[1], factors.edges[3]);
    factors.inside[1] = max(factors.edges[0], factors.edges[2]);
    return factors;
}

[domain("quad")]
[partitioning("fractional_even")]
[outputtopology("triangle_cw")]
[outputcontrolpoints(4)]
[patchconstantfunc("patchFactors")]
ControlPoint hull(InputPatch<ControlPoint, 4> patch, uint corner : SV_OutputControlPointID)
{
    return patch[corner];
}

struct Interpolants
{
    float4 clipPosition : SV_Position;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

#define BILERP(field) \
    lerp(lerp(patch[0].field, patch[1].field, at.x), lerp(patch[3].field, patch[2].field, at.x), at.y)
#define HEIGHT(x, y) (heightMap.SampleLevel(bilinear, output.uv, 0, int2(x, y)) * heightScale)

[domain("quad")]
Interpolants domain(Factors factors, float2 at : SV_DomainLocation, const OutputPatch<ControlPoint, 4> patch)
{
    Interpolants output;
    output.uv = BILERP(uv);
    output.normal = normalize(float3(HEIGHT(-1, 0) - HEIGHT(1, 0), 2 * texelSpacing, HEIGHT(0, -1) - HEIGHT(0, 1)));
    output.clipPosition = mul(viewProjection, float4(BILERP(position) + float3(0, HEIGHT(0, 0), 0), 1));
    return output;
}
