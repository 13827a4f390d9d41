// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// Members without a written offset follow all those that have one.

// CHECK: first; {{.*}}Offset: 64
float first;
// CHECK: placed; {{.*}}Offset: 48
float4 placed : register(c3);

cbuffer Packed {
  // CHECK: late; {{.*}}Offset: 36
  float2 late : packoffset(c2.y);
  // CHECK: early; {{.*}}Offset: 0
  float4 early : packoffset(c0);
  // CHECK: Size: 44
};

float main() : SV_Target { return first + late.x; }
