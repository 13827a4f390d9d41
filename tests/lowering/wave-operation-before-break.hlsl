// RUN: %hlslc -T cs_6_0 -E main %s | FileCheck %s

// The sum must stay inside the loop, so the break depends on a condition that drivers cannot see through.
// CHECK: @dx.break.cond = internal constant
// CHECK: [[ZERO:%[0-9]+]] = load i32, {{.*}}@dx.break.cond
// CHECK: waveActiveOp
// CHECK: icmp eq i32 [[ZERO]], 0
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

// `first` is uniform only inside the loop, so the read that it indexes must stay there too.
// RUN: %hlslc -T ps_6_0 -E scalarized %s | FileCheck %s --check-prefix=UNIFORM
// UNIFORM: [[ZERO:%[0-9]+]] = load i32, {{.*}}@dx.break.cond
// UNIFORM: bufferLoad
// UNIFORM: icmp eq i32 [[ZERO]], 0
Buffer<float> materials[] : register(t0);

float scalarized(uint material : MATERIAL) : SV_Target {
  for (;;) {
    uint first = WaveReadLaneFirst(material);
    if (first == material) return materials[first][0];
  }
}
