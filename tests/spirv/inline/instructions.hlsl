// A reference to a local is a copy that is read back; one to a buffer or to shared memory is the place itself.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.1 -T cs_6_0 %s | FileCheck %s
// CHECK: OpCapability AtomicFloat32AddEXT
// CHECK: OpExtension "SPV_EXT_shader_atomic_float_add"
// CHECK: [[PRINT:%[0-9]+]] = OpExtInstImport "NonSemantic.DebugPrintf"
// CHECK: [[COPY:%[0-9]+]] = OpVariable %_ptr_Function_float Function
// CHECK: [[PART:%[0-9]+]] = OpExtInst %float %{{[0-9]+}} Modf %{{[0-9]+}} [[COPY]]
// CHECK: [[WHOLE:%[0-9]+]] = OpLoad %float [[COPY]]
// CHECK: [[SUM:%[0-9]+]] = OpAccessChain %_ptr_Uniform_float %sums %uint_0 %uint_0
// CHECK: OpAtomicFAddEXT %float [[SUM]] %uint_1 %uint_0 [[WHOLE]]
// CHECK: OpAtomicFAddEXT %float %shared_sum %uint_2 %uint_0 [[PART]]
// CHECK: OpIAddCarry %Carried
// CHECK: OpGroupNonUniformUMax %uint %uint_3 Reduce
// CHECK: OpReadClockKHR %ulong %uint_3
// CHECK: OpExtInst %void [[PRINT]]

[[vk::ext_capability(6033), vk::ext_extension("SPV_EXT_shader_atomic_float_add"), vk::ext_instruction(6035)]]
float add_float([[vk::ext_reference]] float target, uint scope, uint semantics, float value);
[[vk::ext_instruction(35, "GLSL.std.450")]] float split(float value, [[vk::ext_reference]] float whole);
[[vk::ext_capability(63), vk::ext_instruction(357)]]
uint reduce_max(uint scope, [[vk::ext_literal]] uint operation, uint value);
struct Carried { uint sum, carry; };
[[vk::ext_instruction(149)]] Carried add_with_carry(uint left, uint right);

RWStructuredBuffer<float> sums;
RWStructuredBuffer<uint> words;
groupshared float shared_sum;

[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    float whole;
    float part = split(sums[index], whole);
    add_float(sums[0], vk::DeviceScope, 0, whole);
    add_float(shared_sum, vk::WorkgroupScope, 0, part);
    words[0] = reduce_max(vk::SubgroupScope, 0, add_with_carry(index, words[1]).carry);
    words[2] = (uint)vk::ReadClock(vk::SubgroupScope);
    printf("%u of %v2f\n", index, float2(whole, 0.5));
}
