// RUN: %hlslc -T ps_6_2 -E shade -fcgl -denorm ftz -Gis -Od -all-resources-bound %s | FileCheck %s
// RUN: %hlslc -T ps_6_2 -E shade -fcgl -enable-16bit-types -validator-version 1.6 %s | FileCheck %s --check-prefix=NATIVE

// The module records the profile, the entry point and the options.

// CHECK: target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-
// CHECK: target triple = "dxil-ms-dx"
// CHECK: define float @shade(float %x)
// CHECK: "exp-mode"="fast" "fp32-denorm-mode"="ftz"
// CHECK-DAG: !{!"hlsl-hlemit", !"hlsl-hlensure"}
// CHECK-DAG: !{!"ps", i32 6, i32 2}
// CHECK-DAG: @shade, !"shade", null,
// CHECK-DAG: !{i32 -2147483570}

// NATIVE: target datalayout = "e-m:e-p:32:32-i1:32-i8:8-i16:16-
// NATIVE: define half @shade(half %x)
// NATIVE: !{i32 1, i32 6}

[experimental("mode", "fast")]
half shade(half x : X) : SV_Target { return x; }
