// A loop is walked in its own export and again where that is inlined. The second walk sees no variable of the first.
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s
// CHECK-LABEL: define i32 @{{.*}}scramble
// CHECK-LABEL: define i32 @{{.*}}scrambleOnes
static uint offset;
export void start(uint first) { offset = first; }

export uint scramble(uint values[2]) {
  uint round = 0;
  do {
    if (round++ > values[offset % 2] % 4) break;
    int step = 0;
    while (step++ < int(round % 5)) values[1] *= 3;
  } while (true);
  return values[1];
}

export uint scrambleOnes() {
  uint ones[2] = { 1, 1 };
  return scramble(ones);
}
