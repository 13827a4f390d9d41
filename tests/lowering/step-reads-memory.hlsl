// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

// `paused` is known to be zero before the loop, but not once the body has run, so the loop has no fixed length.
// CHECK: phi i32

RWBuffer<uint> counts;
groupshared uint paused;

[numthreads(1, 1, 1)]
void main() {
  if (paused) return;
  for (uint i = 0; i < 2; i += paused ? 0 : 1) {
    paused = counts[i]--;
  }
}
