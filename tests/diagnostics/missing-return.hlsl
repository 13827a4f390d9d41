// RUN: not %hlslc -T ps_6_6 -E main %s 2>&1 | FileCheck %s --check-prefix=REFUSED
// RUN: %hlslc -T ps_6_6 -E main -Wno-error=return-type %s 2>&1 | FileCheck %s --check-prefix=WARNED
// RUN: %hlslc -T ps_6_6 -E main -Wno-return-type %s 2>&1 | FileCheck %s

// REFUSED: error: control may reach the end of 'pick' without returning a value [return-type]
// REFUSED-NOT: error
// WARNED: warning: control may reach the end of 'pick'
// CHECK-NOT: warning
// CHECK: phi float
// CHECK: @dx.op.storeOutput.f32
float pick(uint which, float2 pair) {
  switch (which & 1) {
    case 0: return sin(pair.x);
    case 1: return cos(pair.y);
  }
}

float main(uint which : WHICH, float2 pair : PAIR) : SV_Target { return pick(which, pair); }
