// RUN: not %hlslc -T vs_6_0 -E threaded %s 2>&1 | FileCheck %s --check-prefix=THREADED
// RUN: not %hlslc -T gs_6_0 -E miscounted %s 2>&1 | FileCheck %s --check-prefix=MISCOUNTED
// RUN: not %hlslc -T gs_6_0 -E twoStrips %s 2>&1 | FileCheck %s --check-prefix=STRIPS
// RUN: not %hlslc -T hs_6_0 -E hull %s 2>&1 | FileCheck %s --check-prefix=HULL
// RUN: not %hlslc -T ms_6_5 -E lines %s 2>&1 | FileCheck %s --check-prefix=LINES
// RUN: not %hlslc -T ms_6_5 -E reads %s 2>&1 | FileCheck %s --check-prefix=READS

struct Vertex { float4 position : SV_Position; };
struct Factors { float edges[2] : SV_TessFactor; };

// THREADED: :[[@LINE+1]]:{{.*}}[attribute-stage]
[numthreads(1, 1, 1)] void threaded() {}

// MISCOUNTED: :[[@LINE+1]]:{{.*}}[primitive-size]
[maxvertexcount(1)] void miscounted(triangle Vertex corners[2], inout PointStream<Vertex> stream) {}

// STRIPS: :[[@LINE+1]]:{{.*}}[stream-topology]
[maxvertexcount(1)] void twoStrips(point Vertex only[1], inout LineStream<Vertex> a, inout LineStream<Vertex> b) {}

// HULL: :[[@LINE+1]]:{{.*}}[patch-mismatch]
Factors factors(InputPatch<Vertex, 4> points) { return (Factors)1; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(2)] [patchconstantfunc("factors")]
Vertex hull(InputPatch<Vertex, 2> points) { return points[0]; }

// LINES: :[[@LINE+1]]:{{.*}}[mesh-index-type]
[numthreads(1, 1, 1)] [outputtopology("line")] void lines(out indices uint3 ends[1]) {}

[numthreads(1, 1, 1)] [outputtopology("line")]
void reads(out vertices Vertex ends[2]) {
  SetMeshOutputCounts(2, 0);
  // READS: :[[@LINE+1]]:{{.*}}[read-of-mesh-output]
  ends[0] = ends[1];
}
