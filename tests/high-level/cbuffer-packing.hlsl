// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK: [[HANDLE:%[0-9]+]] = call %dx.types.Handle @"dx.hl.createhandle.{{.*}}"(i32 0, %Packed* @Packed, i32 0)
// CHECK: (i32 14, %dx.types.Handle [[HANDLE]], %dx.types.ResourceProperties { i32 13, i32 88 }, %Packed undef)
// CHECK: call %Packed* @"dx.hl.subscript.cb.rn.{{.*}}"(i32 6,

struct Inner { float value; };

cbuffer Packed {
    // CHECK-DAG: !"first", i32 3, i32 0,
    float3 first;
    // CHECK-DAG: !"straddler", i32 3, i32 16,
    float2 straddler;
    // CHECK-DAG: !"list", i32 3, i32 32,
    float list[2];
    // CHECK-DAG: !"in_tail", i32 3, i32 52,
    float in_tail;
    // CHECK-DAG: !"inner", i32 3, i32 64}
    Inner inner;
    // CHECK-DAG: !"wide", i32 3, i32 72,
    double wide;
    // CHECK-DAG: !"last", i32 3, i32 80,
    float2 last;
};

float main() : SV_Target { return last.y; }
