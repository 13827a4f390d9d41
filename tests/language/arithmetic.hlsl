// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// The usual arithmetic conversions, for scalars and for shapes.

#include "Inputs/show.hlsli"

[numthreads(1, 1, 1)]
void main() {
  bool yes = true;
  int negative = -8;
  uint two = 2;
  int64_t wide = -8;
  show(yes + yes); // CHECK: undef, i32 2,
  show(~yes); // CHECK: undef, i32 -2,
  show(negative / two > 0); // CHECK: undef, i32 1,
  show(wide / two > 0); // CHECK: undef, i32 1,
  show(negative >> two); // CHECK: undef, i32 -2,
  show(two << 33); // CHECK: undef, i32 4,

  int scaled = 9;
  scaled *= 0.5;
  show(scaled); // CHECK: undef, i32 4,

  int4 four = int4(1, 2, 3, 4);
  int2x2 square = four;
  show((square + four)._m11); // CHECK: undef, i32 8,
  show((four.xyz * 2).z); // CHECK: undef, i32 6,
  show(((int2x2)int3x3(1, 2, 3, 4, 5, 6, 7, 8, 9))._m11); // CHECK: undef, i32 5,
}
