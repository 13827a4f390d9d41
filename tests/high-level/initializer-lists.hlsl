// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

struct Base { int whole; };
struct Mixed : Base { float2 pair; bool flag; };

// CHECK-DAG: @columns = internal {{.*}} [<3 x i32> <i32 1, i32 4, i32 2>, <3 x i32> <i32 5, i32 3, i32 6>]
static int2x3 columns = { 1, 2, 3, 4, 5, 6 };
// CHECK-DAG: @table = internal constant {{.*}} { %struct.Base { i32 7 }, <2 x float> <float 1.000000e+00, float 2.000000e+00>, i32 1 }
static const Mixed table[1] = { 7.5, int2(1, 2), 9 };

float main(float4 v : V, uint i : I) : SV_Target {
    // CHECK-DAG: fptosi float %{{[0-9]+}} to i32
    // CHECK-DAG: fcmp une float %{{[0-9]+}}, 0.000000e+00
    Mixed mixed = { v };
    return mixed.pair.x + columns[i][0] + table[i].pair.y;
}
