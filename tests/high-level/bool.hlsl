// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK: %class.matrix.bool.2.2 = type { [2 x <2 x i1>] }
static bool2x2 grid;

bool2 main(float2 v : V) : SV_Target {
    // CHECK: %flags = alloca <2 x i32>
    // CHECK: [[TEST:%[0-9a-z]+]] = fcmp une <2 x float> %{{[0-9]+}}, zeroinitializer
    // CHECK: [[WIDE:%[0-9a-z]+]] = zext <2 x i1> [[TEST]] to <2 x i32>
    // CHECK: store <2 x i32> [[WIDE]], <2 x i32>* %flags
    bool2 flags = v;
    // CHECK: icmp ne <2 x i32>
    // CHECK: call <2 x i32>* @"dx.hl.subscript.colMajor[]
    grid[0] = flags;
    // CHECK: ret <2 x i1>
    return flags;
}
