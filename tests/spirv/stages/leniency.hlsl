// What only Direct3D refuses.
// RUN: %hlslc -spirv -T ds_6_0 %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T ds_6_0 %s

struct Point { float4 position : SV_Position; };

// CHECK-DAG: warning: the attribute 'numthreads' does not apply to a domain shader
// CHECK-DAG: OpEntryPoint TessellationEvaluation %main
// CHECK-DAG: OpVariable %_ptr_Input__arr_v4float_uint_3 Input
[numthreads(1, 1, 1)] [RootSignature("no root signature")]
static Point main(InputPatch<Point, 3> points) {
    return points[1];
}
