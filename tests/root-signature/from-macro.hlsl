// A macro gives the same root signature alone, through -rootsig-define and through the attribute.
// RUN: %hlslc -T rootsig_1_1 -E SIGNATURE %s -Fo %t.alone
// RUN: %hlslc -T ps_6_0 -rootsig-define SIGNATURE %s -Fo %t.dxil -Frs %t.defined
// RUN: %hlslc -T ps_6_0 -E attributed %s -Fo %t.dxil -Frs %t.attributed
// RUN: cmp %t.alone %t.defined && cmp %t.alone %t.attributed
// RUN: %hlslc -T ps_6_0 -setrootsignature %t.alone %s -Fo %t.dxil -Frs %t.attached && cmp %t.alone %t.attached
// RUN: not %hlslc -T rootsig_1_0 -E SIGNATURE %s -Fo %t.old 2>&1 | FileCheck %s --check-prefix=OLD
// RUN: not %hlslc -T rootsig_1_1 -E ABSENT %s -Fo %t.absent 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT: error: root signature error - the macro 'ABSENT' is not defined

#define CONSTANTS "CBV(b0, flags = DATA_STATIC)"
// OLD: [[@LINE+1]]:9: error: root signature error - descriptor flags need root signature version 1.1
#define SIGNATURE CONSTANTS ", StaticSampler(s0)"

float level;

float main() : SV_Target { return level; }

[RootSignature(SIGNATURE)]
float attributed() : SV_Target { return level; }
