// Passing through 64 bits needs no such hardware where 32 give the same.
// RUN: %hlslc -T ps_6_0 -E narrow %s | FileCheck %s --check-prefix=NARROW --implicit-check-not "additional functionality"
// RUN: %hlslc -T ps_6_0 -E wide %s | FileCheck %s --check-prefix=WIDE

// NARROW-DAG: fcmp fast ogt float %{{.*}}, 5.000000e-01
// NARROW-DAG: fmul fast float %{{.*}}, 3.000000e+00
// NARROW-DAG: icmp ugt i32 %{{.*}}, 5
// NARROW-DAG: lshr i32 %{{.*}}, 4
float4 narrow(float x : X, uint n : N) : SV_Target {
  double d = x;
  uint64_t u = n;
  return float4(x > 0.5L, float(d * 3), u > 5, uint(u >> 4));
}

// No float is a tenth.
// WIDE-DAG: fcmp fast ogt double
// WIDE-DAG: fmul fast double
float2 wide(float x : X) : SV_Target { return float2(x > 0.1L, float(x * 0.1L)); }
