// RUN: %hlslc -T ps_6_6 -spirv %s | FileCheck %s
// RUN: not %hlslc -T ps_6_6 -spirv -D OVERLAP %s 2>&1 | FileCheck %s --check-prefix=OVERLAP
// RUN: not %hlslc -T ps_6_6 -spirv -fvk-use-gl-layout %s 2>&1 | FileCheck %s --check-prefix=MISALIGNED
// RUN: not %hlslc -T ps_6_6 -spirv -fvk-use-dx-layout %s 2>&1 | FileCheck %s --check-prefix=PADDING
// RUN: %hlslc -T ps_6_6 -spirv -fvk-use-dx-layout -Vd %s | FileCheck %s --check-prefix=UNCHECKED

// CHECK-DAG: OpMemberDecorate %type__Globals 0 Offset 160
// CHECK-DAG: OpMemberDecorate %type__Globals 1 Offset 164
// CHECK-DAG: OpMemberDecorate %type__Globals 2 Offset 16
float late : register(c10);
float floating;
float early : register(c1);

// CHECK-DAG: OpMemberDecorate %type_Packed 0 Offset 32
// CHECK-DAG: OpMemberDecorate %type_Packed 1 Offset 4
cbuffer Packed {
    float last : packoffset(c2);
    // MISALIGNED: [[@LINE+1]]:{{.*}} does not let 'first' start at this offset
    float3 first : packoffset(c0.y);
#ifdef OVERLAP
    // OVERLAP: [[@LINE+1]]:{{.*}} 'again' overlaps 'first'
    float again : packoffset(c0.w);
#endif
};

// CHECK-DAG: OpMemberDecorate %type_PushConstant_Push 0 Offset 64
// CHECK-DAG: OpMemberDecorate %type_PushConstant_Push 1 Offset 68
struct Push { [[vk::offset(64)]] float moved; float next; };
[[vk::push_constant]] Push push;

// PADDING: [[@LINE+2]]:{{.*}} 'tail' overlaps 'rows', whose last row is whole in Vulkan
// UNCHECKED: OpMemberDecorate %type_Tight 1 Offset 28
cbuffer Tight { row_major float2x3 rows; float tail; };

float4 main() : SV_Target { return floating + last + push.next + tail; }
