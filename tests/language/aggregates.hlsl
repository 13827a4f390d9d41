// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -E main -HV 2018 %s | FileCheck %s

// Initialiser lists, constructors and casts all work on the flattened scalars.

#include "Inputs/show.hlsli"

struct Inner { float2 position; int weight; };
struct Outer { Inner items[2]; bool flag; };

static const int flat[6] = { 1, 2, 3, 4, 5, 6 };
static const int grid[2][3] = flat;

[numthreads(1, 1, 1)]
void main() {
  Inner inner = { 1.5, 2.5, 3 };
  Outer outer = { inner, { int2(4, 5) }, 6.9, 7 };
  show(outer.items[1].position.y); // CHECK: undef, i32 5,
  show(outer.items[1].weight); // CHECK: undef, i32 6,
  show(outer.flag); // CHECK: undef, i32 1,

  int open[][2] = { inner, 9 };
  show(sizeof(open)); // CHECK: undef, i32 16,
  show(open[1][1]); // CHECK: undef, i32 9,
  show(((Outer)3).items[1].weight); // CHECK: undef, i32 3,
  show(((int3)outer).z); // CHECK: undef, i32 3,
  show(int4(inner, 8).y); // CHECK: undef, i32 2,
  show(grid[1][0]); // CHECK: undef, i32 4,
}
