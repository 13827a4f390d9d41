// RUN: %hlslc -T hs_6_0 -E hull %s | FileCheck %s --check-prefix=HULL
// RUN: %hlslc -T ds_6_0 -E domain %s | FileCheck %s --check-prefix=DOMAIN

struct Point { float4 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

// HULL-DAG: @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 1, i32 3)
// HULL-DAG: @dx.op.loadOutputControlPoint.f32(i32 103, i32 0, i32 0, i8 3, i32 2)
// HULL-DAG: @dx.op.storePatchConstant.f32(i32 106, i32 0, i32 2, i8 0, float 4.000000e+00)
Factors factors(InputPatch<Point, 4> before, OutputPatch<Point, 3> after) {
  Factors result = {before[3].position.y, after[2].position.w, 4, 1};
  return result;
}

// HULL-DAG: @dx.op.outputControlPointID.i32(i32 107)
// HULL-DAG: , i32 4, i32 3, i32 2, i32 3, i32 3, float 1.600000e+01}
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")] [maxtessfactor(16)]
Point hull(InputPatch<Point, 4> points, uint id : SV_OutputControlPointID) { return points[id]; }

// DOMAIN-DAG: @dx.op.domainLocation.f32(i32 105, i8 2)
// DOMAIN-DAG: @dx.op.loadPatchConstant.f32(i32 104, i32 0, i32 1, i8 0)
// DOMAIN-DAG: @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 1)
[domain("tri")]
float4 domain(Factors given, float3 location : SV_DomainLocation, OutputPatch<Point, 3> points) : SV_Position {
  return points[1].position * location.z + given.edges[1];
}
