// The body that has a brace too many is left out, and the rest is checked.
// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'earlier'
float before() { return earlier; }

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: extraneous closing brace
float doubled(float x) { return x; }}

float closed_early(float x) {
  for (int i = 0; i < 2; i++) { if (x > 0) { x++; } } x += i; }
  float y = x;
  // CHECK-DAG: [[@LINE+1]]:{{.*}} error: expected a type before 'if'
  if (y > 0) { y++; }
  for (int j = 0; j < 2; j++) { y++; }
  float z[] = { x, y };
  return z[0];
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: extraneous closing brace
}

struct Light { float power; void reset() { power = 0; }};
  float twice() { return 2 * power; }
  float thrice() { return 3 * power; }
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: extraneous closing brace
};

float user(Light light) { return light.twice(); }

// CHECK-DAG: [[@LINE+2]]:{{.*}} error: expected ';'
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: extraneous closing brace
struct Fog { float density; } float3 color; };

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'later'
float3 after() { return later; }
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: no matching function
float miscalled() { return doubled(1, 2); }
