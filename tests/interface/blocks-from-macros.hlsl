// Blocks nest, and hold shared memory, even where all their tokens come from one macro.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s
// CHECK: late;{{.*}}Offset: 24
// CHECK: Material{{ +}}cbuffer{{.*}}cb0
// CHECK: Frame{{ +}}cbuffer{{.*}}cb1
// CHECK: Pass{{ +}}cbuffer{{.*}}cb2
#define BLOCKS \
    cbuffer Frame { float4 early; cbuffer Material { float tint; }; groupshared float2 scratch; float late; }; \
    cbuffer Pass { float scale; };
BLOCKS
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() { results[0] = tint + late + scale; }
