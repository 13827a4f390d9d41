// RUN: %hlslc -T ms_6_5 -E main -fcgl %s | FileCheck %s

struct Vertex { float4 position : SV_Position; };
struct Payload { float3 offset; };

// CHECK-DAG: = !{i32 10, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: = !{i32 11, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: = !{i32 13, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: @main, i32 13, i32 16, i32 1, i32 1, i32 6, i32 2, i8 2, i32 12}
[numthreads(16, 1, 1)] [outputtopology("triangle")]
void main(out indices uint3 triangles[2], out vertices Vertex corners[6], in payload Payload data) {
    SetMeshOutputCounts(6, 2);
    triangles[0] = uint3(0, 1, 2);
    corners[0].position = float4(data.offset, 1);
}
