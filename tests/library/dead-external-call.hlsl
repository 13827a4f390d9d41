// An external function whose only call turns out to be dead is not declared.
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s --implicit-check-not=elsewhere
// CHECK: define float @{{.*}}first
float elsewhere();

export float first() {
  uint flag = 2;
  [loop] for (uint i = 0; i < 3; i++, flag = flag) {
    if (flag) return 1;
  }
  return elsewhere();
}
