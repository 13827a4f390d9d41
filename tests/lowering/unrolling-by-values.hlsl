// RUN: %hlslc -T ps_6_0 -E translated %s | FileCheck %s --check-prefix=THREE --implicit-check-not=phi
// RUN: %hlslc -T ps_6_0 -E stepped -Od %s | FileCheck %s --check-prefix=OFFSETS
// RUN: %hlslc -T ps_6_0 -E chosen -Od %s | FileCheck %s --check-prefix=OFFSETS
// RUN: %hlslc -T ps_6_0 -E told %s | FileCheck %s --check-prefix=OFFSETS
// RUN: %hlslc -T ps_6_7 -E told %s | FileCheck %s --check-prefix=KEPT
// RUN: %hlslc -T ps_6_0 -E gathered %s | FileCheck %s --check-prefix=KEPT
// RUN: %hlslc -T ps_6_0 -E lengthy %s | FileCheck %s --check-prefix=LENGTHY --implicit-check-not=phi

Texture2D<float> image;
SamplerState nearest;

// THREE-COUNT-3: call {{.*}}textureLoad
// THREE-NOT: call {{.*}}textureLoad
float translated() : SV_Target {
  float sum = 0;
  int column = 0;
  bool isFirst = true;
  while (true) {
    if (!isFirst) column = asint(asuint(column) + 1u);
    isFirst = false;
    bool goesOn = column < 3;
    if (goesOn) {} else { break; }
    sum += image[int2(column, 0)];
  }
  return sum;
}

// OFFSETS: sample.f32({{.*}}, i32 -2, i32 0, i32 undef
// OFFSETS: sample.f32({{.*}}, i32 2, i32 0, i32 undef
static int shift = -2;
float tap(float2 uv) { return image.Sample(nearest, uv, int2(shift, 0)); }
float stepped(float2 uv : UV) : SV_Target {
  float sum = 0;
  do { sum += tap(uv); shift += 4; } while (shift < 3);
  return sum;
}

// The offset depends on the counter only through a branch.
float chosen(float2 uv : UV) : SV_Target {
  float sum = 0;
  for (uint side = 0; side < 2; side++) {
    int x = 2;
    if (side == 0) x = -2;
    sum += image.Sample(nearest, uv, int2(x, 0));
  }
  return sum;
}

// KEPT: br {{.*}}, !llvm.loop
float told(float2 uv : UV) : SV_Target {
  float sum = 0;
  [loop] for (int x = -2; x < 3; x++) sum += image.Sample(nearest, uv, int2(x, 0));
  return sum;
}

float4 gathered(float2 uv : UV) : SV_Target {
  float4 sum = 0;
  [loop] for (int x = -2; x < 3; x++) sum += image.Gather(nearest, uv, int2(x, 0));
  return sum;
}

// LENGTHY: storeOutput.i32({{.*}}, i32 2000)
uint size() { return 2000; }
uint lengthy() : SV_Target {
  uint count = 0;
  [unroll] while (count < size()) count++;
  return count;
}
