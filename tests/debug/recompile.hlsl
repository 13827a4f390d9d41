// -recompile gives the same code from a container or from either kind of PDB.
// RUN: %hlslc -T ps_6_6 -E shade -D VALUE=3 -Zi %s -Fo %t.dxil -Fsh %t.hash -Fd %t.full -Qembed_debug
// RUN: %hlslc -T ps_6_6 -E shade -D VALUE=3 -Zs %s -Fo %t.bare -Fd %t.slim
// RUN: %hlslc -recompile %t.dxil -Fo %t.again -Fsh %t.1 && cmp %t.hash %t.1
// RUN: %hlslc -recompile %t.full -Fo %t.other -Fsh %t.2 && cmp %t.hash %t.2
// RUN: %hlslc -recompile %t.again -Fo %t.other -Fsh %t.3 && cmp %t.hash %t.3

// Its own options follow the recorded ones, and replace their rivals.
// RUN: %hlslc -recompile %t.slim -Zi -D VALUE=4 | FileCheck %s
// CHECK: float 8.000000e+00), !dbg

// RUN: not %hlslc -recompile %t.bare 2>&1 | FileCheck %s --check-prefix=BARE
// BARE: error: it records no sources

#include "../options/Inputs/scale.hlsli"

float shade() : SV_Target { return VALUE * scale; }
