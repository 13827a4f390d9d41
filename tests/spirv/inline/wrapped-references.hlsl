// An `inout` parameter that reaches a vk::ext_reference is the caller's own memory, through any number of calls.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_0 %s | FileCheck %s --implicit-check-not _ptr_Function
// CHECK: [[SHARED:%[0-9]+]] = OpAccessChain %_ptr_Workgroup_uint %counts
// CHECK-NEXT: OpAtomicIAdd %uint [[SHARED]]
// CHECK: [[ELEMENT:%[0-9]+]] = OpAccessChain %_ptr_StorageBuffer_uint %totals %uint_0 %uint_2 %uint_1
// CHECK-NEXT: OpAtomicIAdd %uint [[ELEMENT]]

// What is loaded or stored through a pointer has the layout of that memory.
// CHECK: [[POINTER:%[0-9]+]] = OpBitcast %_ptr_PhysicalStorageBuffer_[[ITEM:[A-Za-z_0-9]+]]
// CHECK: OpLoad %[[ITEM]] [[POINTER]] Aligned 4
// CHECK: [[CHANGED:%[0-9]+]] = OpCompositeConstruct %[[ITEM]]
// CHECK: OpStore [[POINTER]] [[CHANGED]] Aligned 4

[[vk::ext_instruction(234)]] uint add([[vk::ext_reference]] uint target, uint scope, uint semantics, uint value);
template <typename T> T increment(inout T target) { return add(target, vk::DeviceScope, 0, 1); }
uint count(inout uint target) { return increment(target); }

struct Item { float weight; bool is_used; };
typedef vk::SpirvType<32, 8, 8, vk::Literal<vk::integral_constant<uint, 5349> >, Item> Pointer;
[[vk::ext_instruction(124)]] Pointer at(uint2 address);
[[vk::ext_instruction(61)]] Item load(Pointer from, [[vk::ext_literal]] uint mask, [[vk::ext_literal]] uint alignment);
[[vk::ext_instruction(62)]] void store(Pointer to, Item item, [[vk::ext_literal]] uint mask, [[vk::ext_literal]] uint alignment);

groupshared uint counts[4];
RWStructuredBuffer<uint2> totals;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    totals[0] = count(counts[index]);
    totals[1] = count(totals[2].y);
    Pointer pointer = at(totals[3]);
    Item item = load(pointer, 2, 4);
    item.is_used = !item.is_used;
    store(pointer, item, 2, 4);
}
