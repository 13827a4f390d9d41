// The output of -P keeps pragmas and lines, and compiles to the same program.
// RUN: %hlslc -P -D ROWS=2 %s -Fi %t.hlsl
// RUN: FileCheck %s --input-file %t.hlsl
// RUN: %hlslc -T ps_6_0 -D ROWS=2 %s -Fo %t.direct && %hlslc -T ps_6_0 %t.hlsl -Fo %t.printed
// RUN: cmp %t.direct %t.printed

// CHECK: #line 3 "{{.*}}Scale.hlsli"
// CHECK-NEXT: static const int fromHeader = 7;
#include "Inputs/lib/Scale.hlsli"
// CHECK: #line [[@LINE+2]] "{{.*}}print.hlsl"
// CHECK-NEXT: #pragma pack_matrix(row_major)
#pragma pack_matrix(row_major)
matrix<float, ROWS, 3> m;

#define NEGATE(x) -x
// CHECK: return - -m._12;
float main() : SV_Target { return -NEGATE(m._12); }
