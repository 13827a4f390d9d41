// A function may read its `out` parameter, or set it in parts, even if the argument is a mesh output.
// RUN: %hlslc -T ms_6_5 %s | FileCheck %s
// CHECK: storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 6.000000e+00, i32 0)
// CHECK: emitIndices(i32 169, i32 0, i32 2, i32 1, i32 0)

struct Vertex { float4 position : SV_Position; };
void place(out Vertex vertex) { vertex.position = 3; vertex.position.w += vertex.position.x; }
void wind(out uint3 corners) { corners.xy = uint2(2, 1); corners.z = 0; }

[outputtopology("triangle")] [numthreads(1, 1, 1)]
void main(out vertices Vertex all[3], out indices uint3 triangles[1]) {
  SetMeshOutputCounts(3, 1);
  place(all[0]);
  wind(triangles[0]);
}
