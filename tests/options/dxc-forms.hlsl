// Options that change nothing in DXC's code change nothing here.
// RUN: %hlslc -T ps_6_0 -HV 2016 -Gec %s -Fo %t.plain
// RUN: %hlslc -T ps_6_0 -HV 2016 -Gec -Ges -fno-finite-math-only -fvk-invert-y -fspv-extension=KHR --all-warnings -v %s -Fo %t.more -Frs %t.rs
// RUN: %hlslc -T ps_6_0 -HV 2016 -Gec -unheard-of -Qunused-arguments %s -Fo %t.unknown
// RUN: cmp %t.plain %t.more && cmp %t.plain %t.unknown

// RUN: not %hlslc -T ps_6_0 -fvk-invert-z %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %hlslc -T ps_6_0 -fspv-refelct %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown argument
// RUN: not %hlslc -T ps_6_0 -opt-enable gvn -opt-disable GVN %s 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: both name 'gvn'

// RUN: %hlslc -T ps_5_0 -WX -Wno-conversion %s | FileCheck %s --check-prefix=RESERVED
// RUN: %hlslc -T ps_5_1 %s | FileCheck %s --check-prefix=REUSED
// RESERVED: ; used {{.*}} t1
// REUSED: ; used {{.*}} t0

// RUN: %hlslc -T ps_6_0 -fspv-debug=line %s | FileCheck %s --check-prefix=DEBUG
// DEBUG: !DICompileUnit
// RUN: %hlslc -T ps_6_0 -Od %s | FileCheck %s --check-prefix=NOPS
// RUN: %hlslc -T ps_6_0 -Od -opt-disable debug-nops %s | not FileCheck %s --check-prefix=NOPS
// NOPS: @dx.nothing

// RUN: %hlslc -T ps_6_0 -rootsig-define ABSENT -WX -Wno-conversion %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=NO-MACRO
// NO-MACRO: warning: -rootsig-define is ignored, as the macro 'ABSENT' is not defined

// RUN: %hlslc -T ps_6_0 -fdiagnostics-format=msvc %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=MSVC
// RUN: %hlslc -T ps_6_0 -fdiagnostics-format=vi -fno-diagnostics-show-option %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=VI
// RUN: %hlslc -T ps_6_0 -fdiagnostics-format=mdiag %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=OTHER

Texture2D unused : register(t0);
Texture2D used;

float main() : SV_Target {
  float one = 1;
  // MSVC: dxc-forms.hlsl([[@LINE+4]],{{[0-9]+}}): warning: implicit truncation of vector type [-Wconversion]
  // VI: dxc-forms.hlsl +[[@LINE+3]]:{{[0-9]+}}: warning: implicit truncation of vector type{{$}}
  // OTHER: warning: -fdiagnostics-format=mdiag is ignored
  // OTHER: dxc-forms.hlsl:[[@LINE+1]]:{{[0-9]+}}: warning: implicit truncation
  return used.Load(0) * one;
}
