// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Components of constant vectors, arrays and structs, and simple intrinsics, are constant expressions.

#include "Inputs/show.hlsli"

struct Tile { uint2 size; uint border; };

static const uint3 group = uint3(16, 4, 1);
static const int sizes[] = { 2, 3, 5 };
static const Tile tile = { group.xy, 1 };

[numthreads(1, 1, 1)]
void main() {
  const int local = sizes[2] - 1;
  int first[group.x / group.y], second[max(local, tile.size.x) + tile.border], third[(int)sqrt(9.0)];
  show(sizeof(first)); // CHECK: undef, i32 16,
  show(sizeof(second)); // CHECK: undef, i32 68,
  show(sizeof(third)); // CHECK: undef, i32 12,
}
