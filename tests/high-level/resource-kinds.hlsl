// RUN: %hlslc -T ps_6_6 -E main -fcgl %s | FileCheck %s

struct Pair { double first; float second; };

// CHECK-DAG: !"samples", i32 -1, i32 -1, i32 1, i32 3, i32 4,
Texture2DMS<float4, 4> samples;
// CHECK-DAG: !"wide", i32 -1, i32 -1, i32 1, i32 10, i32 0, [[WORDS:![0-9]+]]}
// CHECK-DAG: [[WORDS]] = !{i32 0, i32 5}
Buffer<double> wide;
// CHECK-DAG: !"pairs", i32 -1, i32 -1, i32 1, i32 12, i1 true, i1 false, i1 false, [[STRIDE:![0-9]+]]}
// CHECK-DAG: [[STRIDE]] = !{i32 1, i32 16}
globallycoherent RWStructuredBuffer<Pair> pairs;
// CHECK-DAG: !"ordered", i32 -1, i32 -1, i32 1, i32 11, i1 false, i1 false, i1 true, null}
RasterizerOrderedByteAddressBuffer ordered;
// CHECK-DAG: !"feedback", i32 -1, i32 -1, i32 1, i32 17,
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> feedback;
// CHECK-DAG: !"scene", i32 -1, i32 -1, i32 1, i32 16,
RaytracingAccelerationStructure scene;
// CHECK-DAG: !"compare", i32 -1, i32 -1, i32 1, i32 1, null}
SamplerComparisonState compare;

float main() : SV_Target { return pairs[0].second; }
