// Values of inline types flow around loops, and a store through a pointer into a local changes that local.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_0 %s | FileCheck %s
// CHECK: OpCapability Int8
// CHECK: [[COPY:%[0-9]+]] = OpVariable %_ptr_Function_v4uint Function
// CHECK: OpPhi %uchar
// CHECK: OpLoad %uchar %{{[0-9]+}} Aligned 1
// CHECK: [[ELEMENT:%[0-9]+]] = OpAccessChain %_ptr_Function_uint [[COPY]]
// CHECK: OpStore [[ELEMENT]]
// CHECK: [[VALUE:%[0-9]+]] = OpLoad %v4uint [[COPY]]
// CHECK: OpStore %{{[0-9]+}} [[VALUE]]
// CHECK: OpUConvert %ushort

template <uint Value> using Word = vk::Literal<vk::integral_constant<uint, Value> >;
using Byte [[vk::ext_capability(39), vk::ext_capability(4448)]] = vk::SpirvType<21, 1, 1, Word<8>, Word<0> >;
template <typename T> using Local = vk::SpirvOpaqueType<32, Word<7>, T>;

template <typename To, typename From> [[vk::ext_instruction(113)]] To resize(From value);
[[vk::ext_instruction(128)]] Byte add(Byte left, Byte right);
template <typename T> [[vk::ext_instruction(65)]] Local<T> element([[vk::ext_reference]] vector<T, 4> whole, uint index);
template <typename T> [[vk::ext_instruction(62)]] void store(Local<T> pointer, T value);

[[vk::ext_capability(22), vk::ext_type_def(1, 21)]]
void define_short([[vk::ext_literal]] uint bits, [[vk::ext_literal]] uint sign);

uint64_t address;
RWStructuredBuffer<uint4> words;

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    Byte sum = resize<Byte>(index);
    for (uint step = 0; step < index; ++step)
        sum = add(sum, vk::RawBufferLoad<Byte>(address + step * sizeof(Byte), 1));
    uint4 value = 1;
    store(element(value, index), resize<uint>(sum));
    words[0] = value;

    define_short(16, 0);
    vk::ext_type<1> narrow = resize<vk::ext_type<1> >(index);
    words[1] = resize<uint>(narrow);
}
