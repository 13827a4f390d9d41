// RUN: %hlslc -T lib_6_7 %s | FileCheck %s
// RUN: %hlslc -T lib_6_6 -enable-payload-qualifiers %s | FileCheck %s
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s --check-prefix=IGNORED
// RUN: %hlslc -T lib_6_7 -disable-payload-qualifiers %s | FileCheck %s --check-prefix=IGNORED
// RUN: not %hlslc -T lib_6_7 -DUNQUALIFIED %s 2>&1 | FileCheck %s --check-prefix=UNQUALIFIED

// RUN: %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --check-prefix=WARNED

// IGNORED-NOT: dxrPayloadAnnotations
// WARNED: warning: payload access qualifiers ignored

// CHECK: !dx.dxrPayloadAnnotations
// CHECK-DAG: !{i32 0, i32 545}
// CHECK-DAG: !{i32 0, i32 4354}
struct [raypayload] Payload {
  float3 colour : write(closesthit, miss) : read(caller);
  uint seed : write(caller) : read(miss, anyhit);
#ifdef UNQUALIFIED
  // UNQUALIFIED: :[[@LINE+1]]:{{[0-9]+}}: error: payload field 'distance' has no payload access qualifiers
  float distance;
#endif
};

[shader("miss")]
void sky(inout Payload payload) { payload.colour = payload.seed; }
