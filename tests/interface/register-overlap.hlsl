// RUN: not %hlslc -T ps_6_0 -E main %s 2>&1 | FileCheck %s

Buffer<float> range[4] : register(t2);
// CHECK: :[[@LINE+1]]:{{.*}}error{{.*}}resource inside at register 5 overlaps with resource range at register 2
Buffer<float> inside : register(t5);

float main() : SV_Target { return range[0][0] + inside[0]; }
