// The pragma that counts is the last one before the declared name.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// CHECK: row_major float2x3 first;
// CHECK: column_major float2x3 second;
// CHECK: row_major float2x3 third;
cbuffer Matrices
{
    const
#pragma pack_matrix(row_major)
    float2x3 first
#pragma pack_matrix(column_major)
    ;
    float2x3 second;
    _Pragma("pack_matrix(row_major)") matrix<float, 2, 3> third;
};

float main() : SV_Target { return first._11 + second._11 + third._11; }
