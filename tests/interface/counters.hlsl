// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// CHECK: counted {{.*}} r/w+cnt U0
RWStructuredBuffer<uint> counted;
// CHECK: plain {{.*}} r/w U1
RWStructuredBuffer<uint> plain;

// CHECK: RWStructuredBuffer<stride=4, counter>
[numthreads(1, 1, 1)]
void main() { plain[0] = counted.IncrementCounter(); }
