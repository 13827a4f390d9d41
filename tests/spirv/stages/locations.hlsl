// RUN: %hlslc -spirv -T vs_6_0 %s | FileCheck %s --check-prefixes=CHECK,DECL
// RUN: %hlslc -spirv -T vs_6_0 -fvk-stage-io-order=alpha %s | FileCheck %s --check-prefixes=CHECK,ALPHA
// RUN: %hlslc -spirv -T vs_6_0 -pack-optimized %s | FileCheck %s --check-prefix=PACKED

struct Pair { float2 first; float second; };

struct Output {
    float4 position : SV_Position;
    float3x2 rows : M;
    Pair pair : B3;
    double4 wide : Z;
    bool flag : A;
};

// CHECK-DAG: OpName %out_var_B4 "out.var.B4"
// CHECK-DAG: OpDecorate %gl_Position BuiltIn Position
// CHECK-DAG: OpDecorate %in_var_SV_Position Location 0
// CHECK-DAG: OpDecorate %out_var_A Flat

// DECL-DAG: OpDecorate %out_var_M Location 0
// DECL-DAG: OpDecorate %out_var_B3 Location 3
// DECL-DAG: OpDecorate %out_var_B4 Location 4
// DECL-DAG: OpDecorate %out_var_Z Location 5
// DECL-DAG: OpDecorate %out_var_A Location 7

// ALPHA-DAG: OpDecorate %out_var_A Location 0
// ALPHA-DAG: OpDecorate %out_var_B3 Location 1
// ALPHA-DAG: OpDecorate %out_var_M Location 3
// ALPHA-DAG: OpDecorate %out_var_Z Location 6

// Each row of the matrix is a variable, and the pair fills the space beside them.
// PACKED-DAG: OpDecorate %out_var_M_1 Location 2
// PACKED-DAG: OpDecorate %out_var_B3 Location 0
// PACKED-DAG: OpDecorate %out_var_B3 Component 2
// PACKED-DAG: OpDecorate %out_var_B4 Location 1
// PACKED-DAG: OpDecorate %out_var_A Component 3

// CHECK: %out_var_A = OpVariable %_ptr_Output_uint Output
// CHECK: [[POSITION:%[0-9]+]] = OpLoad %v4float %in_var_SV_Position
// CHECK: OpStore %gl_Position [[POSITION]]
Output main(float4 position : SV_Position) {
    Output output = (Output)1;
    output.position = position;
    return output;
}
