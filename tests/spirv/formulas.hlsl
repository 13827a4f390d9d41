// `lerp` is exact at its ends, and `pow` takes no logarithm of zero.
// RUN: %hlslc -spirv -T cs_6_0 %s | FileCheck %s

RWStructuredBuffer<float> results;
cbuffer Constants { float x, y; };

[numthreads(1, 1, 1)] void main() {
    // CHECK: [[X:%[0-9]+]] = OpLoad %float
    // CHECK-NOT: OpF{{Add|Sub}}
    // CHECK: OpStore {{%[0-9]+}} [[X]]
    results[0] = lerp(1e9, x, 1);
    // CHECK: OpStore {{%[0-9]+}} %float_0_5
    results[1] = lerp(1e9, 0.5, 1);
    // CHECK: OpStore {{%[0-9]+}} %float_3
    results[2] = lerp(2, 6, 0.25);
    // CHECK: FMix %float_1000000000 [[X]]
    results[3] = lerp(1e9, x, y);
    // CHECK: Pow [[X]] %float_2_5
    results[4] = pow(x, 2.5);
    // CHECK: OpFMul %float [[X]] [[X]]
    results[5] = pow(x, 2);
}
