// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

// Every lane reaches the count in the end, but the branch decides with which other lanes.
// CHECK: waveReadLaneFirst
// CHECK: br i1
// CHECK: waveAllOp

RWBuffer<uint> counts;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint count;
  for (;;) {
    if (WaveReadLaneFirst(lane / 3) == lane / 3) {
      count = WaveActiveCountBits(true);
      break;
    }
  }
  counts[lane] = count;
}
