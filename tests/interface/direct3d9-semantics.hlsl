// RUN: %hlslc -T ps_6_0 -E main -Gec -HV 2016 %s | FileCheck %s

// CHECK: !"SV_Position"
// CHECK: !"SV_Target"
float4 main(float4 position : VPOS) : Color1 { return position; }
