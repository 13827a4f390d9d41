// RUN: %hlslc -T vs_6_0 -E main %s | FileCheck %s
// RUN: %hlslc -T vs_6_0 -E main -Od %s | FileCheck %s

// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 13)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 1, i32 110)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 2, i32 4)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 3, i32 1000)

int skipAndStop() {
  int sum = 0;
  [unroll] for (int i = 0; i < 100; i++) {
    if (i == 2) continue;
    if (i == 6) break;
    sum += i;
  }
  return sum;
}

int fallThrough(int selector) {
  int sum = 0;
  switch (selector) {
    case 0: sum += 1;
    case 1: sum += 10;
    case 2: sum += 100; break;
    default: sum += 1000;
  }
  return sum;
}

int firstSquareAbove(int limit) {
  [unroll] for (int i = 0;; i++)
    if (i * i > limit) return i;
  return -1;
}

int4 main() : RESULT { return int4(skipAndStop(), fallThrough(1), firstSquareAbove(10), fallThrough(7)); }
