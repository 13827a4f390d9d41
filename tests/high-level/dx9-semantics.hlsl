// RUN: %hlslc -T ps_6_0 -E main -HV 2016 -Gec -fcgl %s | FileCheck %s

// CHECK-DAG: !"SV_Target1"
// CHECK-DAG: !"SV_Depth"
// CHECK-DAG: !"SV_Position"
float4 main(float4 position : vpos, out float depth : DEPTH) : Color1 {
    depth = position.z;
    return position;
}
