// One shader of each graphics stage, around a function of another library.
#include "parts.hlsli"
struct Vertex { float4 position : SV_Position; float2 uv : UV; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Payload { float2 offsets[2]; uint count; };
cbuffer View : register(b0) { float4x4 transform; }

Vertex move(Vertex vertex, float amount);

#if IN_PART(1)
static float4 origin = transform[3];

export Vertex move(Vertex vertex, float amount) {
    vertex.position = mul(transform, vertex.position) + origin * amount;
    return vertex;
}
#endif

#if IN_PART(2)
[shader("vertex")]
Vertex vs(Vertex vertex, uint view : SV_ViewID) { return move(vertex, view); }

Factors factors(InputPatch<Vertex, 3> patch) { return (Factors)move(patch[1], 2).position.x; }

[shader("hull")] [domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Vertex hs(InputPatch<Vertex, 3> patch, uint i : SV_OutputControlPointID) { return move(patch[i], i); }

[shader("domain")] [domain("tri")]
Vertex ds(Factors constants, OutputPatch<Vertex, 3> patch, float3 at : SV_DomainLocation) {
    return move(patch[2], at.x * constants.inside);
}

[shader("geometry")] [maxvertexcount(3)]
void gs(triangle Vertex corners[3], inout TriangleStream<Vertex> stream) {
    for (uint i = 0; i < 3; i++)
        stream.Append(move(corners[i], i));
}

[shader("pixel")]
float4 ps(Vertex vertex) : SV_Target { return move(vertex, vertex.uv.y).position; }

[shader("amplification")] [numthreads(1, 1, 1)]
void as(uint i : SV_GroupID) {
    Payload payload = { move((Vertex)1, i).position, 3 };
    DispatchMesh(1, 1, 1, payload);
}

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void ms(uint i : SV_GroupIndex, in payload Payload payload, out vertices Vertex corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    corners[i] = move((Vertex)i, payload.offsets[i % 2].y);
    faces[0] = uint3(0, 1, 2);
}
#endif
