// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: not %hlslc -T cs_6_6 -E traces %s 2>&1 | FileCheck %s --check-prefix=TRACES
// RUN: not %hlslc -T cs_6_6 -E compares %s 2>&1 | FileCheck %s --check-prefix=COMPARES
// RUN: not %hlslc -T cs_6_8 -E recurses %s 2>&1 | FileCheck %s --check-prefix=RECURSES

// A shared header may hold code for other stages and later models. Only an entry point that reaches it is refused.

struct Payload { float distance; };

RaytracingAccelerationStructure scene;
Texture2D<float> shadows;
SamplerComparisonState filter;
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void traces() {
  Payload payload = { 0 };
  // TRACES: :[[@LINE+1]]:{{[0-9]+}}: error: a compute shader cannot use `TraceRay`
  TraceRay(scene, RAY_FLAG_NONE, 0xff, 0, 1, 0, (RayDesc)0, payload);
}

[numthreads(1, 1, 1)]
void compares() {
  // COMPARES: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}SampleCmpLevel{{.*}} shader model 6.7
  results[0] = shadows.SampleCmpLevel(filter, 0, 0.5, 2);
}

[numthreads(1, 1, 1)]
void recurses() {
  // RECURSES: :[[@LINE+1]]:{{[0-9]+}}: error: a compute shader cannot use `GetRemainingRecursionLevels`
  results[0] = GetRemainingRecursionLevels();
}

// CHECK: @dx.op.bufferStore.f32({{.*}}, float 1.000000e+00,
[numthreads(1, 1, 1)]
void main() {
  results[0] = 1;
}
