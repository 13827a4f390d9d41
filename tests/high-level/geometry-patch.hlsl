// A geometry shader's patch is annotated as its input primitive (9), not as a hull shader's patch (3).
// RUN: %hlslc -T gs_6_0 -fcgl %s | FileCheck %s --implicit-check-not="!{i32 3, !"
// CHECK: = !{i32 9, !

struct Vertex { float4 position : SV_Position; };

[maxvertexcount(1)]
void main(InputPatch<Vertex, 2> points, inout PointStream<Vertex> stream) { stream.Append(points[1]); }
