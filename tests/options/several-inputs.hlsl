// RUN: %hlslc -T ps_6_6 %s stray 2>&1 | FileCheck %s --check-prefixes=CHECK,WARNING
// RUN: %hlslc -T ps_6_6 stray %s 2>&1 | FileCheck %s --check-prefixes=CHECK,WARNING
// RUN: %hlslc -T ps_6_6 %S/../lit.cfg.py %s | FileCheck %s
// RUN: not %hlslc -T ps_6_6 first second 2>&1 | FileCheck %s --check-prefix=MISSING

// WARNING-DAG: warning: 'stray' is ignored, as the input is '{{.*}}several-inputs.hlsl'
// CHECK-DAG: @dx.op.storeOutput.f32({{.*}}, float 2.000000e+00)
// MISSING: error: cannot read 'second'
float main() : SV_Target { return 2; }
