// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

AppendStructuredBuffer<float> queue;

float main(int i : I, uint u : U, float x : X, uint2x2 m : M) : SV_Target {
    // CHECK: call i32 @"dx.hl.op.rn.i32 (i32, i32, i32)"(i32 163, i32 %{{[0-9]+}}, i32 3)
    i = max(i, 3);
    // CHECK: call i32 @"dx.hl.op.rn.i32 (i32, i32, i32)"(i32 352, i32 %{{[0-9]+}}, i32 3)
    u = max(u, 3);
    // CHECK: @"dx.hl.binop./.{{.*}}"(i32 19,
    m = m / m;
    // CHECK: call float @"dx.hl.op.wave.float (i32, float)"(i32 81,
    x = WaveActiveSum(x);
    // CHECK: call void @"dx.hl.op..void (i32, float)"(i32 120, float -1.000000e+00)
    if (x < 0) discard;
    // CHECK: call void @"dx.hl.op..appendvoid (i32, %dx.types.Handle, float)"(i32 226,
    queue.Append(x);
    return i + u + m._m00;
}

// CHECK: define internal void @"dx.hl.op..appendvoid
// CHECK: (i32 282,
// CHECK: @"dx.hl.subscript.[].rn.
// CHECK: { nounwind "dx.wave-sensitive"="y" }
