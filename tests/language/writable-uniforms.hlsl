// RUN: %hlslc -T ps_6_0 -E main -Gec %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E main %s 2>&1 | FileCheck %s --check-prefix STRICT

// Under -Gec a shader may write its own copy of a uniform.

float gain;

// CHECK: cbufferLoadLegacy
// CHECK: fmul {{.*}}3.000000e+00
// STRICT: :[[@LINE+1]]:{{[0-9]+}}: error: cannot write to 'gain'
void boost() { gain *= 3; }

float main() : SV_Target {
  boost();
  return gain;
}
