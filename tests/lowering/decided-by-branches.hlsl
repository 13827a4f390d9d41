// What a loop's counter or a branch decides counts as known, for resources, offsets and labels.
// RUN: %hlslc -T cs_6_6 -E cascades %s | FileCheck %s --check-prefix=CASCADES
// RUN: %hlslc -T cs_6_0 -E cascades -spirv %s -Fo %t.spv
// RUN: not %hlslc -T cs_6_6 -E endless %s 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: %hlslc -T cs_6_6 -E offsets %s | FileCheck %s --check-prefix=OFFSETS
// RUN: %hlslc -T cs_6_6 -E labels %s | FileCheck %s --check-prefix=LABELS --implicit-check-not middle

Texture2D<float> near, middle, far;
SamplerState linearly;
RWStructuredBuffer<float> results;
int count;

Texture2D<float> cascade(int i) {
  if (i == 0) return near;
  if (i == 1) return middle;
  return far;
}

// The outer loop stays.
// CASCADES-COUNT-3: call {{.*}} @dx.op.textureLoad
// CASCADES-NOT: call {{.*}} @dx.op.textureLoad
[numthreads(1, 1, 1)] void cascades() {
  for (int x = 0; x < 16; x++)
    for (int i = 0; i < 3; i++) results[x * 3 + i] = sin(cascade(i)[uint2(x, count)]);
}

// ENDLESS: [ambiguous-resource]
[numthreads(1, 1, 1)] void endless() {
  for (int i = 0; i < count; i++) results[i] = cascade(i)[0..xx];
}

// OFFSETS-DAG: @dx.op.sampleLevel.f32({{.*}}, i32 1, i32 1, i32 undef,
// OFFSETS-DAG: @dx.op.sampleLevel.f32({{.*}}, i32 -2, i32 4, i32 undef,
// OFFSETS-DAG: @dx.op.textureLoad.f32({{.*}}, i32 -3, i32 0, i32 undef)
[numthreads(1, 1, 1)] void offsets() {
  switch (count) {
  case 1: results[0] = near.SampleLevel(linearly, 0.5, 0, count.xx); break;
  case 2: results[1] = near.SampleLevel(linearly, 0.5, 0, int2(-count, count * 2));
  }
  if (count == -3) results[2] = near.Load(5, int2(count, 0));
}

// LABELS: ; far {{.*}} t1
[numthreads(1, 1, 1)] void labels() {
  switch (count & 3) {
  case 7: results[0] = middle[0..xx];
  case 1: results[1] = near[0..xx]; break;
  case 2: results[2] = far[0..xx];
  }
}
