// Values of inline types lie in buffers, at addresses, in shared memory and in arrays with a variable index.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -fvk-use-scalar-layout -T cs_6_0 %s | FileCheck %s
// CHECK: OpCapability Int8
// CHECK-DAG: OpMemberDecorate %Record 1 Offset 1
// CHECK-DAG: OpMemberDecorate %Record 2 Offset 4
// CHECK-DAG: OpDecorate %_runtimearr_Record ArrayStride 8
// CHECK-DAG: OpMemberDecorate %type__Globals 1 Offset 8
// CHECK-DAG: %staged = OpVariable %_ptr_Workgroup__arr_uchar_uint_64 Workgroup
// CHECK: OpVariable %_ptr_Function__arr_uchar_uint_5 Function
// CHECK: OpLoad %uchar %{{[0-9]+}} Aligned 1

// RUN: not %hlslc -spirv -T cs_6_0 -DOPAQUE %s 2>&1 | FileCheck %s --check-prefix OPAQUE

template <uint Value> using Word = vk::Literal<vk::integral_constant<uint, Value> >;
using Byte [[vk::ext_capability(39), vk::ext_capability(4448), vk::ext_capability(4449)]] =
    vk::SpirvType<21, 1, 1, Word<8>, Word<0> >;

struct Record { Byte first; Byte rest[3]; float weight; };
RWStructuredBuffer<Record> records;
uint64_t address;
Byte filler;
groupshared Byte staged[64];

#ifdef OPAQUE
// OPAQUE: [[@LINE+1]]:{{.*}} it must consist of numbers
StructuredBuffer<vk::SpirvOpaqueType<26> > samplers;
#endif

[numthreads(64, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    Byte recent[5];
    recent[index % 5] = filler;
    recent[4] = records[index].rest[1];
    staged[index] = recent[index / 16];
    GroupMemoryBarrierWithGroupSync();
    records[index].first = staged[63 - index];
    records[index].rest[0] = vk::BufferPointer<Record>(address).Get().rest[index];
}
