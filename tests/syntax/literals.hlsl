// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

void main(out uint4 integers : SV_Target0, out float4 floats : SV_Target1)
{
    // CHECK-DAG: i32 0, i32 0, i8 0, i32 255)
    // CHECK-DAG: i32 0, i32 0, i8 1, i32 15)
    // CHECK-DAG: i32 0, i32 0, i8 2, i32 5)
    // CHECK-DAG: i32 0, i32 0, i8 3, i32 10)
    integers = uint4(0xFFul, 017, 0b101, '\n');
    // CHECK-DAG: i32 1, i32 0, i8 0, float 7.500000e-01)
    // CHECK-DAG: i32 1, i32 0, i8 1, float 0x7FF0000000000000)
    // CHECK-DAG: i32 1, i32 0, i8 2, float 2.500000e+01)
    // CHECK-DAG: i32 1, i32 0, i8 3, float 2.500000e+01)
    floats = float4(0x1.8p-1f, 1.#INF, .25e2h.xx);
}
