// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Switches, declarations in conditions, and functions that end without a `return`.

#include "Inputs/show.hlsli"

enum Kind { First, Second };

int weigh(int value) {
  int total = 0;
  switch (value) {
    int shared_;
  case 0:
    total += 1;
  case 1: {
    shared_ = 10;
    total += shared_;
    break;
  }
  default:
    total = -1;
  }
  return total;
}

int name(Kind kind) {
  switch (kind) {
  case First: return 5;
  case Second: return 6;
  }
}

[numthreads(1, 1, 1)]
void main() {
  show(weigh(0)); // CHECK: undef, i32 11,
  show(weigh(1)); // CHECK: undef, i32 10,
  show(weigh(2)); // CHECK: undef, i32 -1,
  show(name(Second)); // CHECK: undef, i32 6,
  if (int found = weigh(1))
    show(found); // CHECK: undef, i32 10,

  // A constant index is checked only where control can reach it.
  int pair[2] = { 1, 2 };
  if (sizeof(pair) > 8)
    pair[2] = 0;
  show(pair[1]); // CHECK: undef, i32 2,
}
