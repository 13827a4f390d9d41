// RUN: %hlslc -T ps_6_0 -E main -HV 2016 %s | FileCheck %s --check-prefix=OLD
// RUN: %hlslc -T ps_6_0 -E main -HV 2021 %s | FileCheck %s --check-prefix=NEW

// HLSL 2016 multiplies out small powers, which a negative base survives, and rounds constant ties away from zero.
// What comes from a vector variable is computed as at run time.

// OLD: i8 0, float -8.000000e+00)
// OLD: i8 1, float 3.000000e+00)
// OLD: i8 2, float 2.000000e+00)
// OLD: i8 3, float 0x400921FB60000000)
// OLD: i8 0, float 0.000000e+00)
// OLD: i8 1, float 2.000000e+00)
// NEW-NOT: float -8.000000e+00)
// NEW: i8 1, float 2.000000e+00)
static const float2 ties = { 0.5, 2.5 };
static const float2 left = { -1, 0 };
static const float1x2 rounded_matrix = round(float1x2(0.5, 0.5));
static const float2 rounded_ties = round(ties);
void main(out float4 direct : SV_Target0, out float2 initial : SV_Target1) {
  float base = -2;
  direct = float4(pow(base, 3), round(2.5f), round(ties.y), atan2(-left.y, left.x));
  initial = float2(rounded_matrix._11, rounded_ties.y);
}
