// A written `Offset` places its member, and no decoration comes twice.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T ps_6_0 %s | FileCheck %s --implicit-check-not Flat \
// RUN:   --implicit-check-not "%Pair 1 Offset"
// CHECK: OpDecorate %in_var_INDEX Flat
// CHECK: OpMemberDecorate %Pair 1 Offset 12
// CHECK: OpDecorate %_runtimearr_Pair ArrayStride 16

struct Pair {
    [[vk::ext_decorate(/* Offset */ 35, 0)]] float first;
    [[vk::ext_decorate(35, 12)]] float second;
};
StructuredBuffer<Pair> pairs;

float main([[vk::ext_decorate(/* Flat */ 14)]] uint index : INDEX) : SV_Target { return pairs[index].second; }
