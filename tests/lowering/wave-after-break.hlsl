// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// The index is uniform only among the lanes of one iteration, though an earlier iteration computed it.
// CHECK: load i32, {{.*}} @dx.break.cond
Buffer<int> tables[];

int main(int wanted : WANTED) : SV_Target {
  int index = 0, found = 0;
  while (true) {
    if (wanted == index) {
      found = tables[index][0];
      break;
    }
    index = WaveReadLaneFirst(wanted);
  }
  return found;
}
