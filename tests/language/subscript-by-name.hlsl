// RUN: %hlslc -T cs_6_0 %s | FileCheck %s
// CHECK: @dx.op.textureLoad.f32(i32 66, {{.*}}, i32 0, i32 3, i32 4,
// CHECK: @dx.op.bufferStore.f32(i32 69, {{.*}}, i32 7,
Texture2D<float> heights;
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() { results.operator[](7) = heights.operator[](uint2(3, 4)); }
