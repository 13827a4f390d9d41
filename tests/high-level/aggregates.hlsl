// RUN: %hlslc -T cs_6_6 -E main -fcgl %s | FileCheck %s

struct Pair { float3 first; int second; };
static Pair source, target;
static float2x2 columns[1];
static row_major float2x2 rows[1];

[numthreads(1, 1, 1)]
void main(uint i : SV_GroupIndex) {
    // CHECK: call void @llvm.memcpy.p0i8.p0i8.i64({{.*}}, i64 16, i32 1, i1 false)
    target = source;
    // CHECK-NOT: llvm.memcpy
    // CHECK: dx.hl.matldst.colLoad
    // CHECK: dx.hl.matldst.rowStore
    rows = columns;
    // CHECK: store <3 x float> <float 2.000000e+00, float 2.000000e+00, float 2.000000e+00>
    // CHECK: store i32 2,
    target = (Pair)2;
    // CHECK: call %dx.types.Handle @"dx.hl.op..{{.*}}"(i32 8, i32 %{{[0-9]+}}, i1 false)
    // CHECK: call %struct.RWByteAddressBuffer @"dx.hl.cast.handleToRes.{{.*}}"(i32 8,
    RWByteAddressBuffer bytes = ResourceDescriptorHeap[i];
    bytes.Store(0, target.second);
}
