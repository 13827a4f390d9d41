// An enum is an `int` wherever the application sees it. A shader that asks for helper lanes makes them by `discard`.
// RUN: %hlslc -spirv -fspv-reflect -T ps_6_6 %s | FileCheck %s
// CHECK-DAG: %in_var_MODE = OpVariable %_ptr_Input_int Input
// CHECK-DAG: %preferred = OpSpecConstant %int 1
// CHECK-DAG: UserTypeGOOGLE "subpassinput:<float2>"
// CHECK-DAG: UserTypeGOOGLE "texture2d:<vector<unsigned int,2> >"
// CHECK-DAG: OpTypeImage %uint Buffer 2 0 0 1 Unknown
// CHECK: OpDemoteToHelperInvocation

enum Mode { Plain, Fancy };
[[vk::constant_id(0)]] const Mode preferred = Fancy;
[[vk::input_attachment_index(0)]] SubpassInput<float2> earlier;
Buffer<uint8_t4_packed> bytes;

float2 main(Mode mode : MODE, [[vk::builtin("HelperInvocation")]] bool is_helper : HELPER) : SV_Target
{
    if (mode != preferred)
        discard;
    Texture2D<uint2> picked = ResourceDescriptorHeap[0];
    return earlier.SubpassLoad() + picked.Load(0) + is_helper + bytes[0];
}
