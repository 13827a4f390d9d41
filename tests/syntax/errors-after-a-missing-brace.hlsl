// The function that lacks its brace is left out, and the others are checked.
// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'earlier'
float before() { return earlier; }

float unclosed(float x) {
  for (int i = 0; i < 2; i++) {
    if (x > 0) { float y = x;
  float y = 1;
  return y;
}

static const float between = 1;

// CHECK-DAG: [[@LINE+2]]:{{.*}} error: function definition is not allowed here
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'later'
[noinline] float next() { return unclosed(between) + later; }

// What follows a type that was read as a local one is left out too.
float also_unclosed() {
struct Light { float power; };
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: function definition is not allowed here
float power(Light light) { return light.power; }
float last() { return power((Light)0); }
