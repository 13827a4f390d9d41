// RUN: not %hlslc -T ps_6_0 -E main %s 2>&1 | FileCheck %s

struct Range { uint first, count; };

cbuffer Packed {
  float4 whole : packoffset(c0);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}}error{{.*}}overlap
  float2 inside : packoffset(c0.z);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}}error
  float3 straddling : packoffset(c1.z);
  // CHECK-DAG: :[[@LINE+1]]:{{.*}}error
  Range range : packoffset(c4.y);
};

float4 main() : SV_Target { return whole; }
