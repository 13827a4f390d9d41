// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Constant arguments run through the same expansions as any others, so the folded results check the formulas.

RWByteAddressBuffer results;

[numthreads(1, 1, 1)]
void main() {
  float3 x = float3(-2.5, 0.25, 4);
  int3 n = int3(-7, 0, 9);

  // CHECK: i32 0, i32 undef, float 2.500000e+00, float 2.500000e-01, float 4.000000e+00,
  results.Store(0, abs(x));
  // CHECK: i32 16, i32 undef, i32 7, i32 0, i32 9,
  results.Store(16, abs(n));
  // CHECK: i32 32, i32 undef, i32 -1, i32 1, i32 1,
  results.Store(32, sign(x));
  // CHECK: i32 48, i32 undef, i32 -1, i32 0, i32 1,
  results.Store(48, sign(n));
  // CHECK: i32 64, i32 undef, i32 1, i32 0, i32 1,
  results.Store(64, sign((uint3)n));
  // CHECK: i32 80, i32 undef, i32 -1, i32 0, i32 3,
  results.Store(80, clamp(n, -1, 3));
  // CHECK: i32 96, i32 undef, i32 3, i32 1, i32 3,
  results.Store(96, clamp((uint3)n, 1, 3));
  // CHECK: i32 112, i32 undef, float -5.000000e-01, float 2.500000e-01, float 0.000000e+00,
  results.Store(112, fmod(x, 2));
  // CHECK: i32 128, i32 undef, float 2.750000e+00, float 4.125000e+00, float 6.000000e+00,
  results.Store(128, lerp(x, 8, 0.5));
  // CHECK: i32 144, i32 undef, float 0.000000e+00, float 1.000000e+00, float 1.000000e+00,
  results.Store(144, step(0.25, x));
  // CHECK: i32 160, i32 undef, float 0.000000e+00, float 1.562500e-01, float 1.000000e+00,
  results.Store(160, smoothstep(0, 1, x));
  // CHECK: i32 176, i32 undef, float -2.000000e+01, float 2.000000e+00, float 3.200000e+01,
  results.Store(176, ldexp(x, 3));
  // CHECK: i32 192, i32 undef, float 6.250000e+00, float 6.250000e-02, float 1.600000e+01,
  results.Store(192, pow(x, 2));
  // CHECK: i32 208, i32 undef, float 4.000000e+00, float 2.500000e-01,
  results.Store(208, rcp(x.yz));
  // CHECK: i32 224, i32 undef, float 1.000000e+00, float 1.000000e+00, float 4.000000e+00,
  results.Store(224, select(n > 0, x, 1));
  // CHECK: i32 240, i32 undef, i32 -1, i32 0, i32 31,
  results.Store(240, firstbithigh(uint3(0, 1, 0x80000000)));
  // CHECK: i32 256, i32 undef, i32 2, i32 -1, i32 3,
  results.Store(256, firstbithigh(n));

  float3 whole, exponent;
  // CHECK: i32 272, i32 undef, float -5.000000e-01, float 2.500000e-01, float 0.000000e+00,
  results.Store(272, modf(x, whole));
  // CHECK: i32 288, i32 undef, float -2.000000e+00, float 0.000000e+00, float 4.000000e+00,
  results.Store(288, whole);
  // CHECK: i32 304, i32 undef, float 0.000000e+00, float 5.000000e-01, float 7.500000e-01,
  results.Store(304, frexp(float3(0, 0.25, 12), exponent));
  // CHECK: i32 320, i32 undef, float 0.000000e+00, float -1.000000e+00, float 4.000000e+00,
  results.Store(320, exponent);
}
