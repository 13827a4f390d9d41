// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -E main -HV 2018 %s | FileCheck %s

// Unsuffixed literals are folded in 64 bits. What cannot be folded takes the type that its use gives it.

#include "Inputs/show.hlsli"

RWBuffer<float> floats;

[numthreads(1, 1, 1)]
void main() {
  show((1 << 33) >> 32); // CHECK: undef, i32 2,
  show((0x7fffffff + 1) > 0); // CHECK: undef, i32 1,
  show(0xffffffff / 2); // CHECK: undef, i32 2147483647,
  show(-7 / 2u); // CHECK: undef, i32 2147483644,
  show(7 / 2 * 2.0); // CHECK: undef, i32 6,
  show((int)((16777217.0 - 16777216.0) * 8)); // CHECK: undef, i32 8,
  show('a'); // CHECK: undef, i32 97,

  // CHECK-NOT: {{double|i64}}
  bool front = floats[0] > 0;
  floats[1] = (front ? 0.75 : 0.25) * 3.0 + sqrt(front ? 2.0 : 3.0);
  floats[2] = ((front ? 1 : 2) * 3) << (front ? 1 : 0);
}
