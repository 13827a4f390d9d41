// RUN: %hlslc -T lib_6_7 %s -Fo %t.dxil 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %hlslc -T lib_6_7 -DFIELDS %s 2>&1 | FileCheck %s --check-prefix=FIELDS --implicit-check-not=error:
// RUN: not %hlslc -T lib_6_7 -DTYPES %s 2>&1 | FileCheck %s --check-prefix=TYPES

RaytracingAccelerationStructure scene;
RWBuffer<float> results;

struct [raypayload] Inner { float given : write(caller) : read(miss, anyhit); };
struct [raypayload] Payload {
  Inner inner;
  float found : write(miss, anyhit) : read(caller);
};

#ifdef FIELDS
struct [raypayload] Broken {
  // FIELDS: :[[@LINE+1]]:{{[0-9]+}}: error: field 'unwritten' is qualified 'read' for 'caller', but no earlier stage
  float unwritten : read(caller);
  // FIELDS: :[[@LINE+2]]:{{[0-9]+}}: error: field 'late' is qualified 'write' for 'miss', but no later stage
  // FIELDS: :[[@LINE+1]]:{{[0-9]+}}: error: field 'late' is qualified 'read' for 'anyhit', but no earlier stage
  float late : write(miss) : read(anyhit);
  float again : write(anyhit) : read(anyhit);
  // FIELDS: :[[@LINE+1]]:{{[0-9]+}}: error: 'read' is given twice
  float twice : write(caller) : read(miss) : read(anyhit);
};
#elif defined(TYPES)
struct Plain { float value; };
// TYPES: :[[@LINE+1]]:{{[0-9]+}}: error: type 'Plain' is used as a payload, so it needs the [raypayload] attribute
[shader("miss")] void Unmarked(inout Plain plain) {}
// TYPES: :[[@LINE+1]]:{{[0-9]+}}: error: payload field 'inner' is a payload struct, so it cannot have access qualifiers
struct [raypayload] Outer { Inner inner : write(caller) : read(miss); };
[shader("miss")] void Nested(inout Outer outer) {}
#endif

[shader("miss")] void Careful(inout Payload payload) {
  if (payload.inner.given > 0) payload.found = 1; else payload.found = 2;
  results[0] = payload.found;
}

void Elsewhere(inout Payload payload);
void Overwrite(inout Payload payload) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: write will be dropped ('given'
  payload.inner.given = 1;
}

[shader("miss")] void Careless(inout Payload payload) {
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: reading undefined value ('found'
  results[0] = payload.found;
  Overwrite(payload);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: passing a qualified payload to an external function
  Elsewhere(payload);
}

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: what earlier stages wrote to 'found' may be lost
[shader("miss")] void Forgetful(inout Payload payload) {
  if (payload.inner.given > 0) payload.found = 1;
}

[shader("raygeneration")] void Trace() {
  Payload right, wrong;
  right.inner.given = 1;
  TraceRay(scene, 0, 255, 0, 0, 0, (RayDesc)0, right);
  results[0] = right.found;

  wrong.found = 1;
  // CHECK-DAG: :[[@LINE+3]]:{{[0-9]+}}: warning: field 'given' is 'write' for 'caller' but is never written
  // CHECK-DAG: :[[@LINE+2]]:{{[0-9]+}}: warning: value will be undefined inside TraceRay ('found'
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'found' is qualified 'read' for 'caller' but is never read
  TraceRay(scene, 0, 255, 0, 0, 0, (RayDesc)0, wrong);
  // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: reading undefined value ('given' is returned from TraceRay
  results[1] = wrong.inner.given;
}
