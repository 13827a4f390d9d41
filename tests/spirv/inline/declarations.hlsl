// RUN: %hlslc -spirv -fspv-target-env=vulkan1.3 -T cs_6_0 -E compute %s | FileCheck %s --implicit-check-not Int8
// CHECK: OpCapability DenormFlushToZero
// CHECK: OpExtension "SPV_KHR_float_controls"
// CHECK: DenormFlushToZero 32
// CHECK: LocalSizeId [[TWICE:%[0-9]+]] %int_1 %int_1
// CHECK: BuiltIn GlobalInvocationId
// CHECK-NOT: BuiltIn GlobalInvocationId
// CHECK: OpDecorate %group_count BuiltIn NumWorkgroups
// CHECK: OpMemberDecorate %Counts 0 Volatile
// CHECK: OpDecorate %counts Restrict
// CHECK: OpDecorateString %counts UserTypeGOOGLE "mine"
// CHECK: [[TWICE]] = OpSpecConstantOp %uint IMul %width %uint_2

// RUN: %hlslc -spirv -T ps_6_0 -E pixel %s | FileCheck %s --check-prefix PIXEL
// PIXEL: OpDecorate %stencil BuiltIn FragStencilRefEXT
// PIXEL-DAG: OpDecorate %out_var_SV_Target RelaxedPrecision
// PIXEL-DAG: OpDecorate %in_var_COLOR Location 7
// PIXEL-DAG: OpDecorate %extra Location 5
// PIXEL: OpStore %extra
// PIXEL: OpStore %stencil %int_3

[[vk::ext_builtin_input(24)]] static const uint3 group_count;
[[vk::ext_builtin_input(28)]] static const uint3 thread;
[[vk::constant_id(3)]] const uint width = 4;
static const uint twice = width * 2;

struct Counts { [[vk::ext_decorate(21)]] uint value; };
[[vk::ext_decorate(19), vk::ext_decorate_string(5636, "mine")]] RWStructuredBuffer<Counts> counts;
[[vk::ext_capability(39)]] float never_named;

[[vk::ext_capability(4465), vk::ext_extension("SPV_KHR_float_controls")]]
void flush() { vk::ext_execution_mode(4460, 32); }

[numthreads(1, 1, 1)]
void compute(uint3 id : SV_DispatchThreadID)
{
    flush();
    vk::ext_execution_mode_id(38, twice, 1, 1);
    counts[id.x].value = group_count.y + thread.z;
}

[[vk::ext_capability(5013), vk::ext_extension("SPV_EXT_shader_stencil_export"), vk::ext_builtin_output(5014)]]
static int stencil;

[[vk::ext_decorate(0)]] float4 pixel([[vk::ext_decorate(30, 7)]] float4 color : COLOR) : SV_Target
{
    [[vk::ext_storage_class(3), vk::ext_decorate(30, 5)]] float2 extra = 2;
    stencil = 3;
    return color;
}
