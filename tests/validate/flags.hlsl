// The flags are those that Microsoft's validator computes, oddities included.
// RUN: %hlslc -T ps_6_6 -E Unclamped %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T ps_6_6 -E Clamped %s | FileCheck %s --check-prefix=TILED
// RUN: %hlslc -T ps_6_8 -E ShadowFirst %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T ps_6_8 -E ShadowLast %s | FileCheck %s --check-prefix=BIAS
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s --check-prefix=HEAP
// RUN: not %hlslc -T cs_6_6 -E Slopes -validator-version 1.7 %s 2>&1 | FileCheck %s --check-prefix=OLD

// NONE-NOT: requires additional functionality
// NONE: define void
// TILED: Tiled resources
// BIAS: SampleCmp with gradient or bias
// HEAP: 64-bit Atomics on Heap Resources

Texture2D<float> depths;
SamplerState linearly;
SamplerComparisonState nearer;
RWStructuredBuffer<uint64_t> totals[4];

float Unclamped(float2 uv : UV) : SV_Target { return depths.SampleBias(linearly, uv, 1, int2(0, 0), -0.0); }
float Clamped(float2 uv : UV) : SV_Target { return depths.SampleBias(linearly, uv, 1, int2(0, 0), 2); }
float ShadowFirst(float2 uv : UV) : SV_Target { return depths.Sample(linearly, depths.SampleCmpBias(nearer, uv, 1, 1)); }
float ShadowLast(float2 uv : UV) : SV_Target { return depths.SampleCmpBias(nearer, uv, depths.Sample(linearly, uv), 1); }

export void Count(uint bin) { InterlockedAdd(totals[bin][0], 1); }

// OLD: :[[@LINE+1]]:{{[0-9]+}}: error: `DerivCoarseX` takes derivatives, which here need validator version 1.8
[numthreads(4, 1, 1)] void Slopes(uint lane : SV_GroupIndex) { totals[0][lane] = ddx(float(lane)); }
