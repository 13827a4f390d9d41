// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Swizzles, matrix members, truncating casts and assignments can all be written to.

#include "Inputs/show.hlsli"

void twice(inout float value) { value *= 2; }
void fill(out int2 value) { value = int2(30, 40); }
void setLast(inout int values[]) { values[1] = 9; }

[numthreads(1, 1, 1)]
void main() {
  int4 row = int4(1, 2, 3, 4);
  row.wx = row.xw;
  show(row.x); // CHECK: undef, i32 4,
  (int2)row = int2(7, 8);
  show(row.y); // CHECK: undef, i32 8,
  fill(row.zy);
  show(row.y); // CHECK: undef, i32 40,
  twice(row.x);
  show(row.x); // CHECK: undef, i32 14,

  int4x4 table = 0;
  table._m01_m23 = int2(5, 6);
  show(table._34); // CHECK: undef, i32 6,
  ((int3x3)table)[2] = int3(1, 2, 3);
  show(table[2][2] * 10 + table[2][3]); // CHECK: undef, i32 36,

  int array[4] = { 1, 2, 3, 4 }, pair[2] = { 50, 60 };
  (int[2])array = pair;
  show(array[1] + array[2]); // CHECK: undef, i32 63,

  int counter = 10;
  --(++(++counter));
  (counter += 1) *= 2;
  show(counter); // CHECK: undef, i32 24,
  twice(++counter);
  show(counter); // CHECK: undef, i32 50,
  setLast(pair);
  show(pair[1]); // CHECK: undef, i32 9,
}
