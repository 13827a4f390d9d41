// RUN: %hlslc -T cs_6_6 -E main -HV 202x %s | FileCheck %s

// HLSL 202x has no literal types: a constant is the first of C's types that holds it.

#include "Inputs/show.hlsli"

int size(int value) { return 32; }
int size(uint value) { return -32; }
int size(int64_t value) { return 64; }
int size(float value) { return 1; }
int size(double value) { return 2; }

[numthreads(1, 1, 1)]
void main() {
  show(size(1)); // CHECK: undef, i32 32,
  show(size(0x80000000)); // CHECK: undef, i32 -32,
  show(size(3000000000)); // CHECK: undef, i32 64,
  show(size(1l)); // CHECK: undef, i32 64,
  show(size(1.0)); // CHECK: undef, i32 1,
  show(0x80000000 >> 31); // CHECK: undef, i32 1,
  show((int)((16777217.0 - 16777216.0) * 8)); // CHECK: undef, i32 0,
}
