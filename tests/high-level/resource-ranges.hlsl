// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK-NOT: !"alias"
// CHECK: !"grid", i32 0, i32 2, i32 12,
Texture2D grid[3][4] : register(t2);
// CHECK: !"unbounded", i32 5, i32 -1, i32 -1,
Texture2D unbounded[] : register(space5);
// CHECK-NOT: !"alias"
static Texture2D alias = grid[1][2];

float4 main() : SV_Target { return alias.Load(0) + unbounded[9].Load(0); }
