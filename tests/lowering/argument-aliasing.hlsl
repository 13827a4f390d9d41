// RUN: %hlslc -T vs_6_0 -E main %s | FileCheck %s

// An `in` argument is a copy even if the callee writes its source; out arguments are copied back left to right.
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 1)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 1, i32 5)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 2, i32 20)
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 3, i32 1)

static int shared_values[2] = { 1, 2 };

int readAfterOverwrite(int values[2]) { shared_values[0] = 9; return values[0]; }
int readAfterWrite(inout int written[2], int read[2]) { written[0] = 7; return read[0]; }
void setBoth(out int first, out int second) { second = 20; first = 10; }
void increment(inout int value) { value++; }

int4 main() : RESULT {
  int local[2] = { 5, 6 }, both, index = 0;
  int4 result;
  result.x = readAfterOverwrite(shared_values);
  result.y = readAfterWrite(local, local);
  setBoth(both, both);
  result.z = both;
  increment(local[index++]);
  result.w = index;
  return result;
}
