// RUN: %hlslc -T hs_6_0 -E main -fcgl %s | FileCheck %s

float scale;
static float doubled = scale * 2;

struct Factors { float edges[2] : SV_TessFactor; };

// Both functions that the pipeline calls start by initialising the statics.

// CHECK: define void @
// CHECK: call void [[INITIALIZE:@.*]]()
// CHECK: define void @
// CHECK: call void [[INITIALIZE]]()
// CHECK: define internal void [[INITIALIZE]]()
// CHECK: [[PRODUCT:%[0-9a-z]+]] = fmul float
// CHECK: store float [[PRODUCT]], float* @doubled

Factors factors() { return (Factors)doubled; }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")]
[outputcontrolpoints(1)] [patchconstantfunc("factors")]
void main(out float weight : WEIGHT) { weight = doubled; }
