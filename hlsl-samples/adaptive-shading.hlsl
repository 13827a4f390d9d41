// A work graph that shades a G-buffer. Tiles are split until each has one material, and then go to that material's
// node. Bright pixels are gathered into a list for the bloom pass.
//
//   Classify (recursive) -> Shade[material] -> GatherHighlights
//
// RUN: %hlslc -T lib_6_8 %s | FileCheck %s
// CHECK-DAG: call i32 @dx.op.getRemainingRecursionLevels
// CHECK-DAG: call %dx.types.NodeHandle @dx.op.indexNodeHandle
// CHECK-DAG: call i32 @dx.op.getInputRecordCount
// CHECK-DAG: !{!"Shade", i32 1}

#include "include/frame.hlsli"

static const uint GROUP_WIDTH = 8;
static const uint LARGEST_TILE = 64;
static const uint MOST_HIGHLIGHTS = 64;

enum Material { Sky, Matte, Glossy, Mixed, MaterialCount };

struct Tile
{
    uint2 corner;
    uint width;
};

struct ShadingJob
{
    uint2 groups : SV_DispatchGrid;
    uint2 corner;
};

struct Highlight
{
    uint2 pixel;
    float3 color;
};

Texture2D<uint> materials : register(t0);
Texture2D<float4> albedos : register(t1);
Texture2D<float3> normals : register(t2);
Texture2D<float> depths : register(t3);
RWTexture2D<float4> target : register(u0);
RWStructuredBuffer<Highlight> highlights : register(u1);
RWByteAddressBuffer highlightCount : register(u2);

cbuffer Sun : register(b1)
{
    float3 sunDirection;
    float bloomThreshold;
    float3 sunColor;
};

groupshared uint materialsSeen;
groupshared uint firstHighlight;

[Shader("node")]
[NodeIsProgramEntry]
[NodeLaunch("broadcasting")]
[NodeDispatchGrid(1, 1, 1)]
[NodeMaxRecursionDepth(3)]
[NumThreads(GROUP_WIDTH, GROUP_WIDTH, 1)]
void Classify(
    DispatchNodeInputRecord<Tile> input,
    uint2 thread : SV_GroupThreadID,
    uint lane : SV_GroupIndex,
    [MaxRecords(4)] [NodeID("Classify")] NodeOutput<Tile> quarters,
    [MaxRecords(1)] [NodeID("Shade")] [NodeArraySize(MaterialCount)] NodeOutputArray<ShadingJob> shaders)
{
    const Tile tile = input.Get();
    if (lane == 0)
        materialsSeen = 0;
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);

    uint seen = 0;
    for (uint y = thread.y; y < tile.width; y += GROUP_WIDTH)
    {
        for (uint x = thread.x; x < tile.width; x += GROUP_WIDTH)
            seen |= 1u << materials[tile.corner + uint2(x, y)];
    }
    InterlockedOr(materialsSeen, seen);
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);

    const bool isUniform = countbits(materialsSeen) == 1;
    const bool splits = !isUniform && tile.width > GROUP_WIDTH && GetRemainingRecursionLevels() > 0;

    // Every thread makes both requests, even for no records.
    GroupNodeOutputRecords<Tile> children = quarters.GetGroupNodeOutputRecords(splits ? 4 : 0);
    if (splits && lane < 4)
    {
        children[lane].width = tile.width / 2;
        children[lane].corner = tile.corner + uint2(lane & 1, lane >> 1) * (tile.width / 2);
    }
    children.OutputComplete();

    const uint material = isUniform ? firstbitlow(materialsSeen) : (uint)Mixed;
    GroupNodeOutputRecords<ShadingJob> job = shaders[material].GetGroupNodeOutputRecords(splits ? 0 : 1);
    if (!splits && lane == 0)
    {
        job.Get().groups = tile.width / GROUP_WIDTH;
        job.Get().corner = tile.corner;
    }
    job.OutputComplete();
}

float3 radiance(Material material, uint2 pixel)
{
    const float3 toEye = -normalize(viewPosition((pixel + 0.5) / screenSize, depths[pixel]));
    if (material == Sky)
        return float3(0.3, 0.5, 0.9) + sunColor * pow(saturate(dot(-toEye, sunDirection)), 512);

    const float3 normal = normals[pixel];
    const float3 diffuse = albedos[pixel].rgb / PI;
    const float specular = material == Glossy ? pow(saturate(dot(normal, normalize(toEye + sunDirection))), 64) : 0;
    return (diffuse + specular) * sunColor * saturate(dot(normal, sunDirection));
}

void shade(Material material, uint2 pixel, NodeOutput<Highlight> bloom)
{
    const float3 color = radiance(material, pixel);
    target[pixel] = float4(color, 1);

    const bool isBright = luminance(color) > bloomThreshold;
    ThreadNodeOutputRecords<Highlight> highlight = bloom.GetThreadNodeOutputRecords(isBright);
    if (isBright)
    {
        highlight.Get().pixel = pixel;
        highlight.Get().color = color;
    }
    highlight.OutputComplete();
}

// Only the node for mixed tiles reads each pixel's material.
#define SHADING_NODE(material)                                                                              \
    [Shader("node")]                                                                                        \
    [NodeID("Shade", material)]                                                                             \
    [NodeMaxDispatchGrid(LARGEST_TILE / GROUP_WIDTH, LARGEST_TILE / GROUP_WIDTH, 1)]                        \
    [NumThreads(GROUP_WIDTH, GROUP_WIDTH, 1)]                                                               \
    void Shade##material(                                                                                   \
        DispatchNodeInputRecord<ShadingJob> job,                                                            \
        uint2 thread : SV_DispatchThreadID,                                                                 \
        [MaxRecords(GROUP_WIDTH * GROUP_WIDTH)] [NodeID("GatherHighlights")] NodeOutput<Highlight> bloom)   \
    {                                                                                                       \
        const uint2 pixel = job.Get().corner + thread;                                                      \
        shade(material == Mixed ? (Material)materials[pixel] : material, pixel, bloom);                     \
    }

SHADING_NODE(Sky)
SHADING_NODE(Matte)
SHADING_NODE(Glossy)
SHADING_NODE(Mixed)

// One atomic operation reserves room for a whole batch.
[Shader("node")]
[NodeLaunch("coalescing")]
[NumThreads(MOST_HIGHLIGHTS, 1, 1)]
void GatherHighlights([MaxRecords(MOST_HIGHLIGHTS)] GroupNodeInputRecords<Highlight> batch, uint lane : SV_GroupIndex)
{
    if (lane == 0)
        highlightCount.InterlockedAdd(0, batch.Count(), firstHighlight);
    Barrier(GROUP_SHARED_MEMORY, GROUP_SCOPE | GROUP_SYNC);

    if (lane < batch.Count())
        highlights[firstHighlight + lane] = batch[lane];
}
