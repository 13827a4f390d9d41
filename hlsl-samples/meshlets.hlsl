// Meshlet rendering: the amplification shader drops clusters that face away, and the mesh shader emits the rest.
// RUN: %hlslc -T as_6_6 -E selectMeshlets %s | FileCheck %s --check-prefix=SELECT
// RUN: %hlslc -T ms_6_6 -E emitMeshlet %s | FileCheck %s --check-prefix=EMIT
// SELECT: call void @dx.op.dispatchMesh
// EMIT: call void @dx.op.setMeshOutputCounts
// EMIT: call void @dx.op.emitIndices

#include "include/frame.hlsli"

#define MESHLETS_PER_GROUP 32
#define MAX_VERTICES 64
#define MAX_TRIANGLES 124

struct Meshlet
{
    float3 apex;
    float coneCutoff;
    float3 coneAxis;
    uint firstVertex;
    uint firstTriangle;
    uint vertexCount;
    uint triangleCount;
};

struct Selection
{
    uint meshlets[MESHLETS_PER_GROUP];
};

struct Interpolants
{
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
};

StructuredBuffer<Meshlet> meshlets : register(t0);
Buffer<float3> positions : register(t1);
Buffer<uint> vertexIndices : register(t2);
// Three bytes of local indices each.
Buffer<uint> packedTriangles : register(t3);

groupshared Selection selection;
groupshared uint selectedCount;

[numthreads(MESHLETS_PER_GROUP, 1, 1)]
void selectMeshlets(uint index : SV_DispatchThreadID, uint thread : SV_GroupIndex)
{
    if (thread == 0)
        selectedCount = 0;
    GroupMemoryBarrierWithGroupSync();

    Meshlet meshlet = meshlets[index];
    if (dot(normalize(meshlet.apex - cameraPosition), meshlet.coneAxis) < meshlet.coneCutoff)
    {
        uint slot;
        InterlockedAdd(selectedCount, 1, slot);
        selection.meshlets[slot] = index;
    }
    GroupMemoryBarrierWithGroupSync();
    DispatchMesh(selectedCount, 1, 1, selection);
}

[numthreads(128, 1, 1)]
[outputtopology("triangle")]
void emitMeshlet(
    uint group : SV_GroupID,
    uint thread : SV_GroupIndex,
    in payload Selection selected,
    out vertices Interpolants corners[MAX_VERTICES],
    out indices uint3 triangles[MAX_TRIANGLES])
{
    Meshlet meshlet = meshlets[selected.meshlets[group]];
    SetMeshOutputCounts(meshlet.vertexCount, meshlet.triangleCount);

    if (thread < meshlet.vertexCount)
    {
        float3 position = positions[vertexIndices[meshlet.firstVertex + thread]];
        corners[thread].clipPosition = mul(viewProjection, float4(position, 1));
        corners[thread].position = position;
    }
    if (thread < meshlet.triangleCount)
        triangles[thread] = packedTriangles[meshlet.firstTriangle + thread] >> uint3(0, 8, 16) & 0xff;
}
