// RUN: %hlslc -T hs_6_0 -E hull -fcgl %s | FileCheck %s --check-prefix=HS
// RUN: %hlslc -T ds_6_0 -E domain -fcgl %s | FileCheck %s --check-prefix=DS

struct Point { float4 position : SV_Position; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

// The patch constant function is external, and a patch is an array.
// HS-DAG: define void @"\01?factors@@{{.*}}"(%struct.Factors* noalias sret %agg.result, [4 x %struct.Point]* %patch)
Factors factors(InputPatch<Point, 4> patch) { return (Factors)patch[3].position.x; }

// HS-DAG: @hull, i32 3, {{.*}}factors{{.*}}, i8 2, i8 3, i8 3, i32 4, i32 3, float 6.400000e+01}
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("factors")]
Point hull(InputPatch<Point, 4> patch, uint id : SV_OutputControlPointID) { return patch[id]; }

// DS: @domain, i32 4, i8 2, i32 3}
[domain("tri")]
Point domain(Factors unused, const OutputPatch<Point, 3> patch) { return patch[0]; }
