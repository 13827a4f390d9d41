// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// The last register of a matrix is only as long as it needs to be.

// CHECK-DAG: !"Columns", i32 0, i32 0, i32 1, i32 40, null}
cbuffer Columns : register(b0) { float2x3 columns; };
// CHECK-DAG: !"Rows", i32 0, i32 1, i32 1, i32 28, null}
cbuffer Rows : register(b1) { row_major float2x3 rows; };
// CHECK-DAG: !"Doubles", i32 0, i32 2, i32 1, i32 56, null}
cbuffer Doubles : register(b2) { row_major double2x3 doubles; };
// CHECK-DAG: !"Halves", i32 0, i32 3, i32 1, i32 24, null}
cbuffer Halves : register(b3) { half2x2 halves; };

float main() : SV_Target { return columns._m00; }
