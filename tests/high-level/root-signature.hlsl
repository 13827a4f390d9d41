// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E main -fcgl -force-rootsig-ver rootsig_1_0 %s | FileCheck %s --check-prefix=OLD

// CHECK: !dx.rootSignature = !{[[BYTES:![0-9]+]]}
// CHECK: [[BYTES]] = !{[48 x i8] c"\02\00\00\00\01\00\00\00
// OLD: !{[44 x i8] c"\01\00\00\00\01\00\00\00
[RootSignature("CBV(b0)")]
float4 main() : SV_Target { return 0; }
