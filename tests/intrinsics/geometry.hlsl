// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Constant arguments run through the same expansions as any others, so the folded results check the formulas.

RWByteAddressBuffer results;

[numthreads(1, 1, 1)]
void main() {
  float3 a = float3(1, 2, 3), b = float3(4, -5, 6);
  float2x3 wide = float2x3(a, b);

  // CHECK: i32 0, i32 undef, float 1.200000e+01,
  results.Store(0, dot(a, b));
  // CHECK: i32 16, i32 undef, i32 12,
  results.Store(16, dot((int3)a, (int3)b));
  // CHECK: i32 32, i32 undef, float 2.700000e+01, float 6.000000e+00, float -1.300000e+01,
  results.Store(32, cross(a, b));
  // CHECK: i32 48, i32 undef, float 5.000000e+00,
  results.Store(48, length(float2(3, 4)));
  // CHECK: i32 64, i32 undef, float 5.000000e+00,
  results.Store(64, distance(a, a + float3(0, 3, 4)));
  // CHECK: i32 80, i32 undef, float 0.000000e+00, float -1.000000e+00,
  results.Store(80, normalize(float2(0, -4)));
  // CHECK: i32 96, i32 undef, float 1.000000e+00, float -2.000000e+00, float 3.000000e+00,
  results.Store(96, reflect(a, float3(0, 1, 0)));
  // CHECK: i32 112, i32 undef, float 0.000000e+00, float -1.000000e+00,
  results.Store(112, refract(float2(0, -1), float2(0, 1), 0.5));
  // CHECK: i32 128, i32 undef, float 0.000000e+00, float 0.000000e+00,
  results.Store(128, refract(float2(1, 0), float2(0, 1), 2));
  // CHECK: i32 144, i32 undef, float -1.000000e+00, float -2.000000e+00, float -3.000000e+00,
  results.Store(144, faceforward(a, b, b));
  // CHECK: i32 160, i32 undef, float 1.000000e+00, float 5.000000e-01, float 2.500000e-01, float 1.000000e+00,
  results.Store(160, lit(0.5, 0.5, 2));
  // CHECK: i32 176, i32 undef, float 1.000000e+00, float 0.000000e+00, float 0.000000e+00, float 1.000000e+00,
  results.Store(176, lit(-0.5, 0.5, 2));
  // CHECK: i32 192, i32 undef, float 1.000000e+00, float -1.000000e+01, float 3.000000e+00, float 7.000000e+00,
  results.Store(192, dst(float4(a, 4), float4(b, 7)));
  // CHECK: i32 208, i32 undef, float 1.400000e+01, float 1.200000e+01,
  results.Store(208, mul(wide, a));
  // CHECK: i32 224, i32 undef, float 9.000000e+00, float -8.000000e+00, float 1.500000e+01,
  results.Store(224, mul(a.xy, wide));
  // CHECK: i32 240, i32 undef, float 1.400000e+01, float 1.200000e+01, float 1.200000e+01, float 7.700000e+01,
  results.Store(240, (float4)mul(wide, transpose(wide)));
  // CHECK: i32 256, i32 undef, float 8.000000e+00, float -1.000000e+01, float 1.200000e+01,
  results.Store(256, mul(2, wide)[1]);
  // CHECK: i32 272, i32 undef, float 1.070000e+02,
  results.Store(272, determinant(float3x3(a, b, 7, 8, 10)));
  // CHECK: i32 288, i32 undef, float -6.700000e+01,
  results.Store(288, determinant(float4x4(a, 1, b, 0, 7, 8, 10, 0, 0, 0, 1, 0)));
  // CHECK: i32 304, i32 undef, i32 0, i32 1,
  results.Store(304, uint2(any(a - a), all(a)));
  // CHECK: i32 320, i32 undef, i32 0, i32 127, i32 255, i32 63,
  results.Store(320, D3DCOLORtoUBYTE4(float4(1, 0.5, 0, 0.25)));
}
