// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Bit fields share a unit while they fit, and count as one element each. In a cast that element is the whole unit.

#include "Inputs/show.hlsli"

enum Mode { Off, Slow, Fast };
struct Flags { int low : 3; Mode mode : 2; uint high : 27; uint next : 1; };
struct Wide { int low; int mode; int high; int next; };

[numthreads(1, 1, 1)]
void main() {
  Flags flags = { -1, Fast, 5, 1 };
  show(sizeof(Flags)); // CHECK: undef, i32 8,
  show(flags.low); // CHECK: undef, i32 -1,
  show(flags.mode); // CHECK: undef, i32 2,
  flags.low += 5;
  show(flags.low); // CHECK: undef, i32 -4,
  flags.next = 2;
  show(flags.next); // CHECK: undef, i32 0,
  show(((Wide)flags).high); // CHECK: undef, i32 180,
  show(((Flags)64).high); // CHECK: undef, i32 2,
}
