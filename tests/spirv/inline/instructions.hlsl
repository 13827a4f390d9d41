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
    words[2] = vk::ReadClock(vk::SubgroupScope);
    printf("%u of %v2f\n", index, float2(whole, 0.5));
}
