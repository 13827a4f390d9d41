// `InterpolateAt*` gets the input itself, not a copy.
// RUN: %hlslc -spirv -T ps_6_0 %s | FileCheck %s

[[vk::ext_instruction(76, "GLSL.std.450")]] float at_centroid([[vk::ext_reference]] float input);
[[vk::ext_instruction(77, "GLSL.std.450")]] float at_sample([[vk::ext_reference]] float input, uint index);
[[vk::ext_instruction(78, "GLSL.std.450")]] float2 at_offset([[vk::ext_reference]] float2 input, float2 offset);

// CHECK: OpCapability InterpolationFunction
// CHECK-DAG: InterpolateAtCentroid %in_var_FOG
// CHECK-DAG: InterpolateAtSample %in_var_FOG
// CHECK-DAG: InterpolateAtOffset %in_var_UV
float4 main(float fog : FOG, float2 uv : UV) : SV_Target {
    return float4(at_centroid(fog), at_sample(fog, 1), at_offset(uv, float2(0.1, 0.2)));
}
