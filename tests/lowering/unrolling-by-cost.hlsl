// RUN: %hlslc -T ps_6_0 -E few %s | FileCheck %s --check-prefix=FEW
// RUN: %hlslc -T ps_6_0 -E many %s | FileCheck %s --check-prefix=MANY
// RUN: %hlslc -T ps_6_0 -E nested %s | FileCheck %s --check-prefix=NESTED
// RUN: %hlslc -T ps_6_0 -E indexing %s | FileCheck %s --check-prefix=INDEXING

Texture2D<float> image;
SamplerState smooth;

// FEW-NOT: phi
// FEW-COUNT-4: call {{.*}}sample
float few(float2 uv : UV) : SV_Target {
  float sum = 0;
  for (int i = 0; i < 4; i++) sum += image.Sample(smooth, uv * i);
  return sum;
}

// The loop is known to be entered, so its only test is at the end.
// MANY: phi i32
// MANY-NOT: br
// MANY: call {{.*}}sample
// MANY-NOT: call {{.*}}sample
// MANY: [[NEXT:%[0-9]+]] = add i32 {{.*}}, 1
// MANY: icmp slt i32 [[NEXT]], 8
// MANY-NEXT: br i1
// MANY-NOT: br label
// MANY: ret void
float many(float2 uv : UV) : SV_Target {
  float sum = 0;
  for (int i = 0; i < 8; i++) sum += image.Sample(smooth, uv * i);
  return sum;
}

// NESTED: phi i32
// NESTED-COUNT-3: call {{.*}}textureLoad
// NESTED-NOT: call {{.*}}textureLoad
float nested(int2 at : AT) : SV_Target {
  float sum = 0;
  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++) sum += image[at + int2(x, y)];
  return sum;
}

// As dear as `many`, but unrolling it keeps the array out of memory.
// INDEXING-NOT: alloca
// INDEXING-COUNT-8: call {{.*}}sample
float indexing(float2 uv : UV) : SV_Target {
  float taps[8];
  for (int i = 0; i < 8; i++) taps[i] = image.Sample(smooth, uv * i);
  float result = 0;
  for (int j = 0; j < 8; j++) result = result * uv.x + taps[j];
  return result;
}
