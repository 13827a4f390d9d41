// RUN: %hlslc -T hs_6_0 -E main -D MODE=integer %s | FileCheck %s --check-prefix=INTEGER
// RUN: %hlslc -T hs_6_0 -E main -D MODE=pow2 %s | FileCheck %s --check-prefix=POW2
// RUN: %hlslc -T hs_6_0 -E main -D MODE=fractional_odd %s | FileCheck %s --check-prefix=ODD

// INTEGER: i32 0, i32 0, i8 0, float 1.000000e+00)
// INTEGER: i32 0, i32 1, i8 0, float 5.000000e+00)
// INTEGER: i32 0, i32 2, i8 0, float 6.400000e+01)
// INTEGER: i32 1, i32 0, i8 0, float 2.000000e+00)

// POW2: i32 0, i32 0, i8 0, float 1.000000e+00)
// POW2: i32 0, i32 1, i8 0, float 8.000000e+00)
// POW2: i32 0, i32 2, i8 0, float 6.400000e+01)
// POW2: i32 1, i32 0, i8 0, float 2.000000e+00)

// ODD: i32 0, i32 1, i8 0, float 4.500000e+00)
// ODD: i32 0, i32 2, i8 0, float 6.300000e+01)
// ODD: i32 1, i32 0, i8 0, float 3.000000e+00)

#define QUOTE(word) #word
#define TEXT(word) QUOTE(word)

struct Point { float4 position : POSITION; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };

Factors factors() {
  float3 edges;
  float inside, unrounded;
  ProcessTriTessFactorsMax(float3(0.5, 4.5, 96), 1.0 / 64, edges, inside, unrounded);
  Factors result = { edges, inside };
  return result;
}

[domain("tri")]
[partitioning(TEXT(MODE))]
[outputtopology("triangle_cw")]
[outputcontrolpoints(1)]
[patchconstantfunc("factors")]
Point main(InputPatch<Point, 1> patch) { return patch[0]; }
