// RUN: not %hlslc -T ps_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

#include "Inputs/helpers.hlsli"

static float strength;
Texture2D albedo;
SamplerState bilinear;
float split(float whole, out float part) { return modf(whole, part); }
float split(Texture2D source) { return 0; }

// CHECK: helpers.hlsli:7:{{[0-9]+}}: error: a field cannot have type 'void'
// CHECK: notes.hlsl:3:{{[0-9]+}}: note: in the file included here
// CHECK: notes.hlsl:[[@LINE+1]]:{{[0-9]+}}: note: in 'Box<void>', which is instantiated here
static Box<void> box;

// CHECK: :[[@LINE+2]]:12: error: redefinition of 'strength'
// CHECK: notes.hlsl:5:14: note: the earlier declaration is here
static int strength;

float4 main(float4 color : COLOR) : SV_Target {
  // CHECK: :[[@LINE+3]]:13: error: use of undeclared identifier 'strenght'; did you mean 'strength'?
  // CHECK: helpers.hlsli:2:9: note: in the expansion of the macro 'BRIGHTEN'
  // CHECK: helpers.hlsli:1:23: note: in the expansion of the macro 'SCALE'
  color.r = BRIGHTEN(color.g);

#undef BRIGHTEN
  // CHECK: :[[@LINE+2]]:13: error: use of undeclared identifier 'BRIGHTEN'
  // CHECK-NOT: expansion
  color.r = BRIGHTEN(color.g);

  // CHECK: :[[@LINE+3]]:13: error: no matching function for call to 'split(
  // CHECK: :8:7: note: candidate takes (float, float): argument 2 is written to, so it must be a variable
  // CHECK: :9:7: note: candidate takes (Texture2D<float4>): the call has too many arguments
  color.g = split(1.5, 2);

  // CHECK: :[[@LINE+1]]:18: error: no member named 'Sampel' in 'Texture2D<float4>'; did you mean 'Sample'?
  color = albedo.Sampel(bilinear, color.rg);

  // CHECK: :[[@LINE+2]]:18: error: no matching member function
  // CHECK: :[[@LINE+1]]:25: note: argument 1 must be a SamplerState
  color = albedo.Sample(color.rg, bilinear);

  // CHECK: :[[@LINE+2]]:11: error: no matching function
  // CHECK: note: the number of arguments must be 3
  color = lerp(color, 1);

  // A variable of an unknown type causes no more errors.
  // CHECK: :[[@LINE+1]]:3: error: 'flaot4' is not a known type; did you mean 'float4'?
  flaot4 tint = 1;
  color *= tint.rgba + tint;

  // CHECK: helpers.hlsli:4:{{[0-9]+}}: error: invalid swizzle 'size'
  // CHECK: helpers.hlsli:5:{{[0-9]+}}: note: in 'size_of<float>', which is instantiated here
  // CHECK: :[[@LINE+1]]:10: note: in 'area_of<float>', which is instantiated here
  return area_of(color.a);
}
