// RUN: %hlslc -T vs_6_0 -E main -HV 2021 %s | FileCheck %s

// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 12)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 1, i32 -3)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 2, i32 1)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 3, i32 2)

static int calls;
int next() { return ++calls; }
static int first = next();
static int unusedSecond = next();

struct Packed { int low : 3; int high : 4; };

int4 main() : RESULT {
  Packed packed = (Packed)0;
  packed.high = 1;
  int stored = packed.low = 5;
  int amount = 33;
  return int4(first * 10 + calls, stored, packed.high, first << amount);
}
