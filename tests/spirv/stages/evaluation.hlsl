// RUN: %hlslc -spirv -T ps_6_1 %s | FileCheck %s

struct Input { float2 uv : UV; nointerpolation float3 color : COLOR; };

// A struct's mode reaches its fields.
// CHECK-DAG: OpDecorate %in_var_UV Centroid
// CHECK-DAG: OpDecorate %in_var_COLOR PerVertexKHR
// CHECK-DAG: BuiltIn BaryCoordNoPerspKHR
// An offset is in sixteenths of a pixel.
// CHECK: [[OFFSET:%[0-9]+]] = OpConstantComposite %v2float %float_0_25 %float_n0_5
// CHECK-DAG: InterpolateAtOffset %in_var_UV [[OFFSET]]
// CHECK-DAG: OpAccessChain %_ptr_Input_{{.*}} %in_var_COLOR %uint_2
// CHECK-DAG: OpFSub %float %float_1
float4 main(centroid Input input, noperspective float3 weights : SV_Barycentrics) : SV_Target {
    return float4(EvaluateAttributeSnapped(input.uv, int2(4, -8)), GetAttributeAtVertex(input.color, 2).z, weights.z);
}
