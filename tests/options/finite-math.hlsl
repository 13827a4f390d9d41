// The last of the two options decides whether SPIR-V may ignore NaNs. As in DXC, DXIL is the same with both.
// RUN: %hlslc -T ps_6_0 -spirv -ffinite-math-only %s | FileCheck %s --check-prefix=FINITE
// RUN: %hlslc -T ps_6_0 -spirv -ffinite-math-only -fno-finite-math-only %s | FileCheck %s --check-prefix=ANY
// RUN: %hlslc -T ps_6_0 -ffinite-math-only %s -Fo %t.finite && %hlslc -T ps_6_0 -fno-finite-math-only %s -Fo %t.any
// RUN: cmp %t.finite %t.any

// FINITE: FMin
// FINITE: FMax
// FINITE: FClamp
// ANY: NMin
// ANY: NMax
// ANY: NClamp
float main(float3 v : V) : SV_Target { return saturate(max(min(v.x, v.y), v.z)); }
