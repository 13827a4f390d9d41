// A literal of 32 bits is rounded once. The double nearest to this one is a tie between two floats.
// RUN: %hlslc -T ps_6_0 -HV 202x %s | FileCheck %s
// CHECK: i8 0, i32 363742205)
// CHECK: i8 1, i32 363742205)
// CHECK: i8 2, i32 363742205)
uint3 main() : SV_Target { return asuint(float3(7.038531e-26, 7.038531e-26f, (float)7.038531e-26h)); }
