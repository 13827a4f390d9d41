// A copy that a loop makes is not read from its buffer after the loop, where the lanes have different descriptors.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// CHECK-COUNT-3: call {{.*}} @dx.op.bufferLoad
// CHECK: br i1
// CHECK-NOT: @dx.op.bufferLoad
// CHECK: ret void
StructuredBuffer<float> weights[];
float main(nointerpolation uint id : ID, nointerpolation uint k : K) : SV_Target {
  float copy[3];
  for (;;) {
    uint first = WaveReadLaneFirst(id);
    if (first == id) {
      for (uint i = 0; i < 3; i++) copy[i] = weights[first][i];
      break;
    }
  }
  return copy[k];
}
