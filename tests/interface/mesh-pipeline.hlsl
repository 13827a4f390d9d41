// RUN: %hlslc -T as_6_5 -E amplify %s | FileCheck %s --check-prefix=AMPLIFY
// RUN: %hlslc -T ms_6_5 -E mesh %s | FileCheck %s --check-prefix=MESH

struct Payload { float3 offset; uint ids[4]; };
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint id : ID; };

groupshared Payload work;

// AMPLIFY: @dx.op.dispatchMesh{{.*}}(i32 173, i32 2, i32 1, i32 1, {{.*}} addrspace(3)*
// AMPLIFY: , i32 28}
[numthreads(4, 1, 1)]
void amplify(uint lane : SV_GroupIndex) {
  work.ids[lane] = lane;
  DispatchMesh(2, 1, 1, work);
}

// MESH-DAG: @dx.op.getMeshPayload
// MESH-DAG: @dx.op.setMeshOutputCounts(i32 168, i32 4, i32 1)
// MESH-DAG: @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 1.000000e+00, i32 %
// MESH-DAG: @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 {{%[^ ]+}}, i32 0)
// MESH-DAG: @dx.op.emitIndices(i32 169, i32 0, i32 3, i32 2, i32 1)
// MESH-DAG: , i32 4, i32 2, i32 2, i32 28}
[numthreads(4, 1, 1)] [outputtopology("triangle")]
void mesh(uint lane : SV_GroupIndex, in payload Payload given, out vertices Vertex corners[4],
          out indices uint3 triangles[2], out primitives Primitive faces[2]) {
  SetMeshOutputCounts(4, 1);
  corners[lane].position = float4(given.offset, 1);
  faces[0].id = given.ids[lane];
  triangles[0] = uint3(3, 2, 1);
}
