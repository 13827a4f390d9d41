// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: [[@LINE+1]]:{{.*}} error: missing terminating " character
[shader("pixel)] float shade(float x : X) : SV_Target {
  float y = x;
  return y;
}

// CHECK: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'later'
float after() { return shade(1) + later; }
