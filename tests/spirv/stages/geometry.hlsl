// RUN: %hlslc -spirv -T gs_6_0 %s | FileCheck %s

struct Vertex { float4 position : SV_Position; };

// CHECK-DAG: OpExecutionMode %main Invocations 2
// CHECK-DAG: OpExecutionMode %main InputLinesAdjacency
// CHECK-DAG: OpExecutionMode %main OutputTriangleStrip
// CHECK: [[ID:%[0-9]+]] = OpLoad %uint %gl_InvocationID
// CHECK: [[POINTER:%[0-9]+]] = OpAccessChain %_ptr_Input_v4float {{%gl_Position.*}} [[ID]]
// CHECK: [[POSITION:%[0-9]+]] = OpLoad %v4float [[POINTER]]
// CHECK: OpStore {{%gl_Position.*}} [[POSITION]]
// CHECK-NEXT: OpEmitVertex
// CHECK-NEXT: OpEndPrimitive
[maxvertexcount(3)] [instance(2)]
void main(lineadj Vertex corners[4], uint id : SV_GSInstanceID, inout TriangleStream<Vertex> stream) {
    stream.Append(corners[id]);
    stream.RestartStrip();
}
