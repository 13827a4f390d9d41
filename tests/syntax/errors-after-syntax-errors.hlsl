// The sound parts of a source with syntax errors are still checked, and what the others declare is not missed.
// RUN: not %hlslc -T ps_6_0 %s 2>&1 | FileCheck %s --implicit-check-not ': error: ' --implicit-check-not ': warning: '

// CHECK: [[@LINE+1]]:{{.*}} error: expected
float scale(float value, ) { return value; }
float scale(float2 value, float by) { return value.x * by; }
// CHECK: [[@LINE+1]]:{{.*}} error: expected ';'
struct Light { float power float range; };
// CHECK: [[@LINE+1]]:{{.*}} error: expected
cbuffer Frame : register() { float time; };
// CHECK: [[@LINE+1]]:{{.*}} error: expected
enum Mode { Flat Smooth };

float lost(float x) {
  // CHECK: [[@LINE+1]]:{{.*}} error: expected an expression
  return x + ;
}

float main(float x : X) : SV_Target {
  // CHECK: [[@LINE+1]]:{{.*}} error: expected ';'
  float a = x + 1
  float b = 2, c = 3;
  Light light = { a, b };
  float sum = scale(c) + light.range + time + Smooth + lost(a);
  // CHECK: [[@LINE+1]]:{{.*}} error: invalid swizzle 'y'
  sum += x.y;
  // CHECK: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'bias'
  return sum + bias;
}
