// RUN: %hlslc -T cs_6_6 -spirv -fspv-target-env=vulkan1.1 %s | FileCheck %s

RWBuffer<float> values;
Texture2D<float> picture;
SamplerState filter;

// CHECK: OpExecutionMode {{.*}} DerivativeGroupQuadsKHR
[numthreads(8, 8, 1)] void main() {
    float x = QuadReadAcrossX(values[0]);
    // CHECK-NOT: OpLoopMerge
    // CHECK-COUNT-2: Sin
    [unroll] for (int straight = 0; straight < 2; straight++)
        x = sin(x);
    // The driver decides about a loop that can be cut short,
    // CHECK: OpLoopMerge {{.*}} Unroll
    [unroll] for (int cut = 0; cut < 9; cut++) {
        if (x > cut) continue;
        x = cos(x);
    }
    // unless an offset depends on it.
    // CHECK-NOT: OpLoopMerge
    // CHECK-COUNT-2: ConstOffset
    [unroll] for (int offset = 1; offset < 3; offset++) {
        if (x > offset) continue;
        x += picture.SampleLevel(filter, x, 0, offset);
    }
    values[0] = x;
}
