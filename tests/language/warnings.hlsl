// RUN: %hlslc -T ps_6_6 -E main %s -Fo %t 2>&1 | FileCheck %s --implicit-check-not warning:

float main(float4 color : COLOR, uint bit : BIT) : SV_Target {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: implicit truncation of vector type
  float3 rgb = color;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: conversion from larger type 'float' to smaller type 'min16float'
  min16float narrow = color.a;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} changes value from 1.5 to 1
  int whole = 1.5;
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: ambiguous type for bit shift
  uint mask = 1 << bit;

  float3 cast = (float3)color;
  min16float constant = 0.5f;
  uint allBits = -1;
  return rgb.r + narrow + whole + mask;
}
