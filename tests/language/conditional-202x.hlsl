// In HLSL 202x, `?:` on scalars takes the first component of its condition.
// RUN: %hlslc -T ps_6_0 -HV 202x %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -HV 2021 %s 2>&1 | FileCheck %s --check-prefix OLDER

// CHECK: storeOutput.i32({{.*}} i32 2)
// OLDER: [vector-condition]
uint main() : SV_Target { return bool3(true, false, false) ? 2 : 3; }
