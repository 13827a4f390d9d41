// RUN: %hlslc -T cs_6_6 -E main -HV 2018 %s | FileCheck %s --check-prefix OLD
// RUN: %hlslc -T cs_6_6 -E main -HV 2021 %s | FileCheck %s --check-prefix NEW

// HLSL 2021 short-circuits, and ends a loop variable's life with its loop.

#include "Inputs/show.hlsli"

[numthreads(1, 1, 1)]
void main() {
  int steps = 0;
  bool never = false;
  bool both = never && ++steps;
  int chosen = never ? ++steps : 0;
  // OLD: undef, i32 2,
  // NEW: undef, i32 0,
  show(steps);

  int index = 50;
  {
    for (int index = 7; false;) {}
    // OLD: undef, i32 7,
    // NEW: undef, i32 50,
    show(index);
  }
}
