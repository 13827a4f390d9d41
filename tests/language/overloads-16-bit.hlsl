// RUN: %hlslc -T cs_6_6 -E main -enable-16bit-types %s | FileCheck %s

// Minimum-precision names mean the 16-bit types here, yet overload apart from them.

#include "Inputs/show.hlsli"

struct Pair { min16float first; min16int second; };

int which(half value) { return 1; }
int which(min16float value) { return 2; }

[numthreads(1, 1, 1)]
void main() {
  half native = 1;
  Pair pair = { 1.5, 7 };
  show(which(native)); // CHECK: undef, i32 1,
  show(which(pair.first)); // CHECK: undef, i32 2,
  show(sizeof(Pair)); // CHECK: undef, i32 4,
  show(pair.first * 2 + pair.second); // CHECK: undef, i32 10,
}
