// RUN: %hlslc -T vs_6_6 %s | FileCheck %s

// CHECK:      Note: shader requires additional functionality:
// CHECK-NEXT:   Double-precision floating point
// CHECK-NEXT:   UAVs at every shader stage
// CHECK-NEXT:   64 UAV slots
// CHECK-NEXT:   Double-precision extensions for 11.1
// CHECK-NEXT:   Typed UAV Load Additional Formats
// CHECK-NEXT:   SV_RenderTargetArrayIndex or SV_ViewportArrayIndex from any shader feeding rasterizer
// CHECK-NEXT:   Wave level operations
// CHECK-NEXT:   64-Bit integer
// CHECK-NEXT:   64-bit Atomics on Typed Resources
// CHECK-NEXT: {{^;$}}

RWBuffer<float2> pairs[9];
RWBuffer<uint64_t> totals;
double divisor;

float main(uint index : INDEX, out uint slice : SV_RenderTargetArrayIndex) : OUT {
    slice = WaveActiveMax(index);
    InterlockedAdd(totals[0], (uint64_t)index);
    return (float)(pairs[8][index].y / divisor);
}
