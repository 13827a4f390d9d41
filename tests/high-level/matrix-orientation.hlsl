// RUN: %hlslc -T cs_6_2 -E main -fcgl %s | FileCheck %s

static float2x3 columns;
static row_major float2x3 rows;
static float3 result;
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    // CHECK: [[STORED:%[0-9]+]] = call {{.*}} @"dx.hl.matldst.colLoad.{{.*}}"(i32 0, {{.*}} @columns)
    // CHECK: [[VALUE:%[0-9]+]] = call {{.*}} @"dx.hl.cast.colMatToRowMat.{{.*}}"(i32 6, {{.*}} [[STORED]])
    // CHECK: @"dx.hl.matldst.rowStore.{{.*}}"(i32 3, {{.*}} @rows, {{.*}} [[VALUE]])
    rows = columns;
    // CHECK: @columns, i32 1, i32 3, i32 5)
    result = columns[1];
    // CHECK: @rows, i32 3, i32 4, i32 5)
    result = rows[1];
    // CHECK: @columns, <2 x i32> <i32 2, i32 1>)
    result.xy = columns._m01_m10;
    // CHECK: [[CAST:%[0-9]+]] = call {{.*}} @"dx.hl.cast.rowMatToColMat.
    // CHECK: (i32 277, {{.*}} [[CAST]])
    bytes.Store(0, columns);
}
