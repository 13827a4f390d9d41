// RUN: %hlslc -spirv -T vs_6_0 -E vertex -fvk-invert-y -fvk-support-nonzero-base-instance -fspv-reflect %s | FileCheck %s
// RUN: %hlslc -spirv -T ps_6_0 -E pixel -fvk-use-dx-position-w %s | FileCheck %s --check-prefix=PIXEL --implicit-check-not=UNUSED
// RUN: %hlslc -spirv -T ps_6_0 -E pixel -fspv-preserve-interface %s | FileCheck %s --check-prefix=KEPT

// CHECK: OpDecorateString %gl_InstanceIndex UserSemantic "SV_InstanceID"
// CHECK: %gl_ClipDistance = OpVariable %_ptr_Output__arr_float_uint_3 Output
// CHECK-DAG: [[INDEX:%[0-9]+]] = OpLoad %uint %gl_InstanceIndex
// CHECK-DAG: [[BASE:%[0-9]+]] = OpLoad %uint %gl_BaseInstance
// CHECK: OpISub %uint [[INDEX]] [[BASE]]
// CHECK: OpCompositeConstruct %v4float {{%[0-9]+}} %float_n2 %float_3 %float_4
// The distances lie in the order of their indices.
// CHECK: [[LAST:%[0-9]+]] = OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_2
// CHECK-NEXT: OpStore [[LAST]] %float_6
// CHECK: [[FIRST:%[0-9]+]] = OpAccessChain %_ptr_Output_float %gl_ClipDistance %uint_0
// CHECK-NEXT: OpStore [[FIRST]] %float_7
float4 vertex(uint instance : SV_InstanceID, out float2 late : SV_ClipDistance1, out float early : SV_ClipDistance0)
    : SV_Position {
    late = float2(5, 6);
    early = 7;
    return float4(instance, 2, 3, 4);
}

// KEPT: OpEntryPoint Fragment {{.*}}%in_var_UNUSED
// PIXEL: OpExecutionMode %pixel DepthReplacing
// PIXEL: OpExecutionMode %pixel DepthGreater
// PIXEL: OpDecorate %out_var_SV_Target2 Location 2
// PIXEL: OpFDiv %float %float_1
float pixel(float4 position : SV_Position, float unused : UNUSED, out float depth : SV_DepthGreaterEqual) : SV_Target2 {
    depth = 1;
    return position.w;
}
