// Of repeated attributes the last counts.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s
// CHECK: NumThreads=(2,1,1)

RWBuffer<float> results;

[RootSignature("")]
[RootSignature("DescriptorTable(UAV(u0))")]
[numthreads(1, 1, 1)]
[numthreads(2, 1, 1)]
void main() {
    results[0] = 1;
}
