// RUN: not %hlslc -T ps_6_6 -D RESULT %s 2>&1 | FileCheck %s --check-prefix=RESULT
// RUN: not %hlslc -T ps_6_6 -D OFFSET %s 2>&1 | FileCheck %s --check-prefix=OFFSET
// RUN: not %hlslc -T ps_6_6 -D LOCAL %s 2>&1 | FileCheck %s --check-prefix=LOCAL
// RUN: not %hlslc -T ps_6_6 -D ROWS %s 2>&1 | FileCheck %s --check-prefix=ROWS
// RUN: not %hlslc -T ps_6_6 -D LANE %s 2>&1 | FileCheck %s --check-prefix=LANE

#if RESULT
// RESULT: refusals.hlsl:[[@LINE+1]]:{{[0-9]+}}: error:
float main(float x : X) : SV_Target { x *= 2; }
#elif OFFSET
struct Fog { float density; };
// OFFSET: refusals.hlsl:[[@LINE+1]]:{{[0-9]+}}: error:
cbuffer Frame { Fog fog : packoffset(c1.z); };
float main() : SV_Target { return fog.density; }
#elif LOCAL
// LOCAL: refusals.hlsl:[[@LINE+1]]:{{[0-9]+}}: error:
float main() : SV_Target { Buffer<float> local : register(t2); return local[0]; }
#elif ROWS
// ROWS: refusals.hlsl:[[@LINE+1]]:{{[0-9]+}}: error:
float4 main(float4 wide[20] : WIDE, float4 wider[13] : WIDER) : SV_Target { return wide[0] + wider[0]; }
#elif LANE
static const int kLast = 1 + 2;
// LANE: refusals.hlsl:[[@LINE+1]]:{{[0-9]+}}: error:
float main(float3 v : V) : SV_Target { return v[kLast]; }
#endif
