// RUN: %hlslc -T ms_6_5 -E points %s | FileCheck %s --check-prefix=POINTS
// RUN: not %hlslc -T ms_6_5 -E crowded %s 2>&1 | FileCheck %s --check-prefix=CROWDED

struct Vertex { float4 position : SV_Position; };
struct Primitive { uint id : SV_PrimitiveID; };

// Direct3D has no meshes of points. As in DXC, their indices are those of triangles.
// POINTS: @dx.op.setMeshOutputCounts
[outputtopology("point")] [numthreads(1, 1, 1)]
void points(out vertices Vertex corners[1], out indices uint3 faces[1]) {
  SetMeshOutputCounts(1, 0);
  corners[0].position = 0;
}

// The list that is too long is blamed, and not the one that differs from it.
[outputtopology("triangle")] [numthreads(1, 1, 1)]
void crowded(out vertices Vertex corners[3],
             // CROWDED: :[[@LINE+1]]:{{.*}} at most 256
             out indices uint3 faces[300],
             out primitives Primitive ids[8]) {}
