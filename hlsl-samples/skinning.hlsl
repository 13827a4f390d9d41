// Linear blend skinning with four bones a vertex, after morph targets.
// RUN: %hlslc -T vs_6_6 -E main %s | FileCheck %s
// CHECK: ; BLENDINDICES 0 xyzw
// CHECK: call void @dx.op.storeOutput.f32

#include "include/frame.hlsli"

#define MAX_MORPH_TARGETS 8

cbuffer Instance : register(b1)
{
    float3x4 world;
    uint firstBone;
    uint vertexCount;
    uint morphCount;
    float4 morphWeights[MAX_MORPH_TARGETS / 4];
};

StructuredBuffer<float3x4> bones : register(t0);
Buffer<float3> morphOffsets : register(t1);

struct Vertex
{
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD;
    uint4 joints : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
};

struct Interpolants
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD;
};

Interpolants main(Vertex vertex, uint vertexId : SV_VertexID)
{
    for (uint target = 0; target < morphCount; target++)
        vertex.position += morphWeights[target / 4][target % 4] * morphOffsets[target * vertexCount + vertexId];

    float3x4 skin = 0;
    [unroll] for (uint influence = 0; influence < 4; influence++)
        skin += bones[firstBone + vertex.joints[influence]] * vertex.weights[influence];
    float3x3 rotation = mul((float3x3)world, (float3x3)skin);

    Interpolants output;
    output.position = mul(world, float4(mul(skin, float4(vertex.position, 1)), 1));
    output.clipPosition = mul(viewProjection, float4(output.position, 1));
    output.normal = normalize(mul(rotation, vertex.normal));
    output.tangent = float4(normalize(mul(rotation, vertex.tangent.xyz)), vertex.tangent.w);
    output.uv = vertex.uv;
    return output;
}
