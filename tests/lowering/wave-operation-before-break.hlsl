// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

// The sum must stay inside the loop, so the break depends on a condition that drivers cannot see through.
// CHECK: @dx.break.cond = internal constant
// CHECK: waveActiveOp
// CHECK: load i32, {{.*}}@dx.break.cond
// CHECK: br i1

RWBuffer<uint> data;

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  uint key = data[id];
  for (;;) {
    if (WaveReadLaneFirst(key) == key) {
      data[id] = WaveActiveSum(id);
      break;
    }
  }
}
