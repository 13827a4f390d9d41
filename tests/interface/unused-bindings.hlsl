// RUN: %hlslc -T cs_6_0 %s | FileCheck %s --check-prefix=STRIP
// RUN: %hlslc -T cs_6_0 -fhlsl-unused-resource-bindings=strip %s | FileCheck %s --check-prefix=STRIP
// RUN: %hlslc -T cs_6_0 -fhlsl-unused-resource-bindings=reserve-all %s \
// RUN:   | FileCheck %s --check-prefix=RESERVE --implicit-check-not=idle
// RUN: not %hlslc -T cs_6_0 -fhlsl-unused-resource-bindings=all %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: it must be strip or reserve-all

cbuffer idleBlock { float idleValue; };
// STRIP: ; Settings {{.*}} cb0 1
// RESERVE: ; Settings {{.*}} cb1 1
cbuffer Settings { uint index; };

Buffer<float> idlePair[2];
// STRIP: ; input {{.*}} t0 1
// RESERVE: ; input {{.*}} t3 1
Buffer<float> input;
Buffer<float> idleWritten : register(t2);
RWBuffer<float> output;

[numthreads(1, 1, 1)]
void main() { output[0] = input[index]; }
