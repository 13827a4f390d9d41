// A listing assembles into a signed container with the same code. Debug information moves to a part of its own.
// RUN: %hlslc -T ps_6_6 %s -Fc %t.ll
// RUN: %hlslc --assemble %t.ll -Fo %t.dxil -Fc %t.again.ll
// RUN: %hlslc --validate %t.dxil
// RUN: %hlslc -dumpbin %t.dxil | FileCheck %s --implicit-check-not=DILocation
// RUN: %hlslc --assemble %t.again.ll -Fo %t.again.dxil && cmp %t.dxil %t.again.dxil
// RUN: %hlslc -T ps_6_6 -Zi %s -Fc %t.debug.ll
// RUN: %hlslc --assemble %t.debug.ll -Qstrip_debug | FileCheck %s --implicit-check-not=DILocation
// RUN: %hlslc --assemble %t.debug.ll | FileCheck %s --check-prefixes=CHECK,DEBUG
// RUN: not %hlslc --assemble %t.dxil 2>&1 | FileCheck %s --check-prefix=CONTAINER

// High-level DXIL has no container, and gives bitcode.
// RUN: %hlslc -T ps_6_6 -fcgl %s -Fc %t.high.ll
// RUN: %hlslc --assemble %t.high.ll -Fo %t.bc
// RUN: %hlslc -dumpbin %t.bc > %t.high.again.ll && cmp %t.high.ll %t.high.again.ll

// DEBUG: shader debug name: {{[0-9a-f]+}}.pdb
// CHECK: texture {{.*}} t3,space2
// CHECK: fmul fast float {{.*}}, 0x3FB99999A0000000
// DEBUG: !DILocation(line: [[@LINE+5]],
// CONTAINER: this is a container already

Texture2D<float> heights : register(t3, space2);
float main(uint2 at : AT) : SV_Target {
    return heights[at] * 0.1;
}
