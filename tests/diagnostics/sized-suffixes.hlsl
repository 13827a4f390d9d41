// RUN: not %hlslc -T ps_6_6 -E main %s 2>&1 | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: %hlslc -T ps_6_6 -E main -enable-16bit-types -Fo %t.dxil %s 2>&1 | FileCheck %s --implicit-check-not=error

float main() : SV_Target {
  // CHECK: :[[@LINE+1]]:17: warning: a suffix with a size belongs to HLSL 202x
  float whole = 1.0f32;
  // NARROW: :[[@LINE+1]]:18: error: the suffix 'f16' needs -enable-16bit-types
  return whole + 0.5f16;
}
