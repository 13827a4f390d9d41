// RUN: not %hlslc -T cs_6_0 -E both_ways %s 2>&1 | FileCheck %s --check-prefix=COUNTER
// RUN: not %hlslc -T vs_6_0 -E ordered %s 2>&1 | FileCheck %s --check-prefix=ORDERED
// RUN: not %hlslc -T ps_6_0 -E rooted %s 2>&1 | FileCheck %s --check-prefix=ROOTED

RWStructuredBuffer<uint> queue;
RasterizerOrderedBuffer<float4> layers;
Texture2D<float4> image : register(t2);

[numthreads(1, 1, 1)]
void both_ways() {
    queue[queue.IncrementCounter()] = 1;
    // COUNTER: resources.hlsl:[[@LINE+1]]:{{.*}}error: the counter of `queue` goes both up and down
    queue[queue.DecrementCounter()] = 2;
}

// ORDERED: error: rasterizer-ordered `layers` needs a pixel shader
float4 ordered() : SV_Position {
    return layers[0];
}

// ROOTED: error: t2, space0 is typed or has a counter, so it cannot be a root descriptor
[RootSignature("SRV(t2)")]
float4 rooted() : SV_Target {
    return image[uint2(0, 0)];
}
