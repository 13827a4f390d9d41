// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Promotion beats a change of sign, which beats other conversions; truncation comes last.

#include "Inputs/show.hlsli"

int widen(int64_t value) { return 1; }
int widen(uint value) { return 2; }
int narrow(bool value) { return 1; }
int narrow(float value) { return 2; }
int shape(float4 value) { return 1; }
int shape(double value) { return 2; }
int truncate(float value) { return 1; }
int truncate(int3 value) { return 2; }
int optional(int first, int second = 20, int third = 300) { return first + second + third; }

float max(float left, float right) { return 77; }
float2 cross(float2 left, float2 right) { return 78; }

namespace geometry {
struct Circle { int radius; };
int diameter(Circle circle) { return 2 * circle.radius; }
}

[numthreads(1, 1, 1)]
void main() {
  int number = 1;
  float real = 1;
  show(widen(number)); // CHECK: undef, i32 1,
  show(narrow(number)); // CHECK: undef, i32 1,
  show(shape(real)); // CHECK: undef, i32 1,
  show(truncate(real.xxx)); // CHECK: undef, i32 2,
  show(optional(1)); // CHECK: undef, i32 321,
  show(optional(1, 2)); // CHECK: undef, i32 303,

  // An intrinsic that accepts the arguments wins, unless the name is qualified.
  show(max(real, 2)); // CHECK: undef, i32 2,
  show(::max(real, 2)); // CHECK: undef, i32 77,
  show(cross(real.xx, real.xx).x); // CHECK: undef, i32 78,

  geometry::Circle circle = { 21 };
  show(diameter(circle)); // CHECK: undef, i32 42,
}
