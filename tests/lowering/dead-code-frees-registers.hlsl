// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E main -Od %s | FileCheck %s

// CHECK: ; Resource Bindings:
// CHECK-NOT: unused
// CHECK: ; used {{.*}} t0
// CHECK-NOT: unused
// CHECK: target datalayout

Buffer<float> unusedInBranch, unusedInLoop, unusedTimesZero, unusedInArray, used;

float main(uint i : INDEX) : SV_Target {
  float ignored = 0, array[4];
  if (unusedInBranch[0] > 0) ignored = 1;
  for (uint j = 0; j < i; j++) ignored += unusedInLoop[j];
  array[i] = unusedInArray[0];
  return used[0] + 0 * unusedTimesZero[0];
}
