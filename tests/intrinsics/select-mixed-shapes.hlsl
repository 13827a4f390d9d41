// The last argument of `select` may be a matrix beside a vector, or the reverse, and gives the result its kind.
// RUN: %hlslc -T ps_6_6 %s | FileCheck %s
// CHECK: i8 0, float 5.000000e+00)
// CHECK: i8 1, float 2.000000e+00)
// CHECK: i8 2, float 3.000000e+00)
// CHECK: i8 3, float 8.000000e+00)
float4 main() : SV_Target {
  float4 numbers = { 1, 2, 3, 4 };
  float1x4 row = { 5, 6, 7, 8 };
  return float4(select(bool4(0, 1, 0, 1), numbers, row)._11_12, select(false, row, numbers).z, select(true, row, numbers).w);
}
