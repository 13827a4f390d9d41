// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// A vector never straddles a row. Arrays, structs and matrices of several registers start one, and their tails are free.

struct Light { float3 direction; float2 range; };

cbuffer Frame {
  // CHECK: time; {{.*}}Offset: 0
  float time;
  // CHECK: eye; {{.*}}Offset: 4
  float3 eye;
  // CHECK: jitter; {{.*}}Offset: 16
  float2 jitter;
  // CHECK: ambient; {{.*}}Offset: 32
  float3 ambient;
  // CHECK: weights[2]; {{.*}}Offset: 48
  float weights[2];
  // CHECK: afterArray; {{.*}}Offset: 68
  float afterArray;
  // CHECK: wide; {{.*}}Offset: 72
  double wide;
  // CHECK: columns; {{.*}}Offset: 80
  column_major float2x3 columns;
  // CHECK: rows; {{.*}}Offset: 128
  row_major float2x3 rows;
  // CHECK: range; {{.*}}Offset: 176
  Light light;
  // CHECK: afterStruct; {{.*}}Offset: 184
  bool afterStruct;
  // CHECK: coarse; {{.*}}Offset: 192
  min16float coarse;
  // CHECK: fine; {{.*}}Offset: 208
  float fine;
  // CHECK: Size: 212
};

float main() : SV_Target { return time; }
