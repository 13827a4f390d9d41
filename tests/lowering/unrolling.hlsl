// RUN: %hlslc -T ps_6_0 -E offsets -Od %s | FileCheck %s --check-prefix=OFFSETS
// RUN: %hlslc -T ps_6_0 -E bounded %s | FileCheck %s --check-prefix=BOUNDED
// RUN: %hlslc -T ps_6_0 -E kept %s | FileCheck %s --check-prefix=KEPT
// RUN: not %hlslc -T ps_6_0 -E unknown %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN

Texture2D<float> image;
SamplerState point_sampler;

// OFFSETS: sample.f32({{.*}}, i32 -1, i32 0, i32 undef
// OFFSETS: sample.f32({{.*}}, i32 0, i32 0, i32 undef
// OFFSETS: sample.f32({{.*}}, i32 1, i32 0, i32 undef
float offsets(float2 uv : UV) : SV_Target {
  float sum = 0;
  for (int x = -1; x <= 1; x++) sum += image.Sample(point_sampler, uv, int2(x, 0));
  return sum;
}

// BOUNDED-COUNT-3: call {{.*}}textureLoad
// BOUNDED-NOT: call {{.*}}textureLoad
float bounded(uint count : COUNT) : SV_Target {
  float sum = 0;
  [unroll(3)] for (uint i = 0; i < count; i++) sum += image[uint2(i, 0)];
  return sum;
}

// KEPT: br label {{.*}}, !llvm.loop
// KEPT: llvm.loop.unroll.disable
float kept() : SV_Target {
  float sum = 0;
  [loop] for (uint i = 0; i < 3; i++) sum += image[uint2(i, 0)];
  return sum;
}

float unknown(uint count : COUNT) : SV_Target {
  float sum = 0;
  // UNKNOWN: unrolling.hlsl:[[@LINE+1]]:{{[0-9]+}}: error: could not unroll loop
  [unroll] for (uint i = 0; i < count; i++) sum += image[uint2(i, 0)];
  return sum;
}
