// An empty array starts a row, and the next member goes back by the padding that a last element would not have had.
// RUN: %hlslc -T ps_6_0 -Qkeep_reflect_in_dxil %s | FileCheck %s
// CHECK: floats;{{.*}}Offset: 16
// CHECK: afterFloats;{{.*}}Offset: 4
// CHECK: vectors;{{.*}}Offset: 16
// CHECK: afterVectors;{{.*}}Offset: 12
cbuffer Block { float first; float floats[0]; float afterFloats; float3 vectors[0]; float afterVectors; };

float main() : SV_Target { return afterFloats + afterVectors; }
