// What the conditions of an early return have read is not read again.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

// CHECK: call %dx.types.CBufRet.i32 @dx.op.cbufferLoadLegacy
// CHECK-NOT: call %dx.types.CBufRet
// CHECK-NOT: phi
// CHECK: ret void

uint2 size;
Texture2D<float> mask;
RWBuffer<uint> results;

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
    if (mask[pixel] != 0 || pixel.x >= size.x || pixel.y >= size.y)
        return;
    results[pixel.y * size.x + pixel.x] = size.y;
}
