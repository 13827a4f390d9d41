// RUN: %hlslc -T gs_6_0 -E main -fcgl %s | FileCheck %s

struct Vertex { float4 position : POSITION; };

// CHECK: (i32 226, %"class.PointStream<Vertex>"* %second, %struct.Vertex*
// CHECK: (i32 227, %"class.PointStream<Vertex>"* %first)

// The qualifiers of the input primitive and of streams 0 and 1.
// CHECK-DAG: = !{i32 9, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: = !{i32 5, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: = !{i32 6, !{{[0-9]+}}, !{{[0-9]+}}}
// CHECK-DAG: @main, i32 2, i8 2, i32 7, i32 1, i8 1, i8 1, i8 0, i8 0}
[maxvertexcount(7)]
void main(line Vertex ends[2], inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
    second.Append(ends[1]);
    first.RestartStrip();
}
