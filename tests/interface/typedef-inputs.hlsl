// As in DXC, an input loses how its typedef is stored, unless it is a field.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

typedef float2x3 Plain;
#pragma pack_matrix(row_major)
typedef float2x3 Rows;
typedef unorm float4 Color;
struct Wrapped { Rows rows : FIELD; };

// CHECK: ; PLAIN 1 xyz
// CHECK: ; ROWS 2 xy
// CHECK: ; FIELD 1 xyz
// CHECK: ; COLOR 0 xyzw {{.*}} float
// CHECK: ; COLOR 0 linear
// The parameter itself keeps it.
// CHECK: i32 0, i32 undef, float 1.000000e+00, float 2.000000e+00, float 3.000000e+00, float 4.000000e+00
RWByteAddressBuffer buffer;
float4 main(Plain plain : PLAIN, Rows rows : ROWS, Wrapped wrapped, Color color : COLOR) : SV_Target {
  rows = Rows(1, 2, 3, 4, 5, 6);
  buffer.Store(0, rows);
  return color;
}
