// A bit field with an offset starts a word, Direct3D's layout takes any offset that suits the scalars, and an empty
// struct takes no room among the loose uniforms.
// RUN: %hlslc -spirv -fvk-use-dx-layout -T ps_6_0 %s | FileCheck %s
// CHECK-DAG: OpMemberDecorate %type_ConstantBuffer_Packed 1 Offset 8
// CHECK-DAG: OpMemberDecorate %type_ConstantBuffer_Packed 2 Offset 20
// CHECK-DAG: OpMemberName %type__Globals 1 "last"
// CHECK-DAG: OpMemberDecorate %type__Globals 1 Offset 4
// CHECK: OpShiftRightLogical %uint %{{[0-9]+}} %uint_5

// RUN: not %hlslc -spirv -T ps_6_0 %s 2>&1 | FileCheck %s --check-prefix RELAXED

struct Packed {
    uint low : 3;
    [[vk::offset(8)]] uint moved : 5;
    uint next : 4;
    // RELAXED: [[@LINE+1]]:{{.*}} does not let 'across' start at this offset
    [[vk::offset(20)]] float4 across;
};
ConstantBuffer<Packed> packed;

struct Doubler { float apply(float value) { return 2 * value; } };
float first;
Doubler doubler;
float last;

float4 main() : SV_Target { return packed.next + packed.across + doubler.apply(last); }
