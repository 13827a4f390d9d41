// The shaders of a library are compared as those of their own containers are, whatever they are called.
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DWRITERS=miss -Fo %t.a
// RUN: %hlslc -T lib_6_8 %s -DN=2 -DWRITERS=miss -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DWRITERS=closesthit,miss -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=ACCESS

// CHECK-DAG: shader HasCode.ThreadGroupSize is
[shader("compute")] [numthreads(N, 1, 1)] void HasCode() {}

// CHECK-DAG: subobject Creator is
RaytracingPipelineConfig Creator = { N };

// CHECK-DAG: shader Statistics.Input.A0
[shader("vertex")] float4 Statistics(vector<float, N> a : A) : SV_Position { return a.x; }

// CHECK-DAG: shader expand.State is
struct Vertex { float4 position : SV_Position; };
[shader("geometry")] [maxvertexcount(N)] void expand(point Vertex v[1], inout PointStream<Vertex> s) { s.Append(v[0]); }

// ACCESS: the access to struct.Payload is
struct [raypayload] Payload { float value : write(WRITERS) : read(caller); };
[shader("miss")] void miss(inout Payload payload) { payload.value = 1; }

// A payload that nothing passes does not count.
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DWRITERS=miss -DSTORED=miss -Fo %t.a
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DWRITERS=miss -DSTORED=closesthit -Fo %t.b
// RUN: %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=UNUSED
// UNUSED-NOT: different
#ifdef STORED
struct [raypayload] Stored { float value : write(STORED) : read(caller); };
RWStructuredBuffer<Stored> stored;
[shader("raygeneration")] void store() { stored[0].value = 1; }
#endif
