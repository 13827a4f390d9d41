// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// Only clean-up learns that `skip` never changes, and so that the counting loop is never entered.
// CHECK: define void @main
// CHECK-NOT: br
// CHECK: storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 7)

int main(uint count : COUNT) : SV_Target {
  bool skip = true;
  int total = 7;
  for (uint i = 0; i < count; i++) {
    if (!skip) {
      for (uint j = 0; j < count; j++) total++;
    }
    skip = true;
  }
  return total;
}
