// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK-DAG: !"unplaced", i32 3, i32 52,
float unplaced;
// CHECK-DAG: !"placed", i32 3, i32 48,
float placed : register(c3);

cbuffer Block {
    // CHECK-DAG: !"offset", i32 3, i32 24,
    float2 offset : packoffset(c1.z);
};

// CHECK-DAG: !{i32 0, %"$Globals"* @"$Globals", !"$Globals", i32 0, i32 -1, i32 1, i32 56, null}
float main() : SV_Target { return unplaced + placed + offset.x; }
