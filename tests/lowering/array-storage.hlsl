// RUN: %hlslc -T ps_6_0 -E table %s | FileCheck %s --check-prefix=TABLE
// RUN: %hlslc -T ps_6_0 -E column %s | FileCheck %s --check-prefix=COLUMN
// RUN: %hlslc -T ps_6_0 -E unrolled %s | FileCheck %s --check-prefix=REGISTERS
// RUN: %hlslc -T ps_6_0 -E copied %s | FileCheck %s --check-prefix=REGISTERS
// RUN: %hlslc -T ps_6_0 -E assigned %s | FileCheck %s --check-prefix=REGISTERS
// RUN: %hlslc -T ps_6_0 -E changed %s | FileCheck %s --check-prefix=CHANGED

// TABLE: constant [3 x float] [float 2.000000e+00, float 4.000000e+00, float 6.000000e+00]
// TABLE-NOT: alloca
float table(uint i : INDEX) : SV_Target {
  float2 pairs[3] = { 1, 2, 3, 4, 5, 6 };
  return pairs[i].y;
}

// Only the component that is read gets memory.
// COLUMN: alloca [3 x float]
// COLUMN-NOT: alloca
float column(uint i : INDEX, float4 a : A, float4 b : B) : SV_Target {
  float4 three[3] = { a, b, a + b };
  return three[i].z;
}

// REGISTERS: define void
// REGISTERS-NOT: alloca
// REGISTERS: ret void
float unrolled(float x : X, uint count : COUNT) : SV_Target {
  float sums[4] = { 0, 0, 0, 0 };
  for (uint i = 0; i < count; i++)
    [unroll] for (uint j = 0; j < 4; j++) sums[j] += x * (i + j);
  return sums[0] * sums[1] + sums[2] * sums[3];
}

struct Scene { float4 lights[500]; };
ConstantBuffer<Scene> scene;
Scene currentScene() { return scene; }

float copied(uint i : INDEX) : SV_Target {
  Scene copy = currentScene();
  return copy.lights[i].x;
}

static Scene cached;

float assigned(uint i : INDEX) : SV_Target {
  cached = scene;
  return cached.lights[i].x;
}

// A copy that has been written is no longer its source.
// CHANGED: alloca [500 x float]
float changed(uint i : INDEX) : SV_Target {
  cached = scene;
  cached.lights[3].x = 1;
  return cached.lights[i].x;
}
