// Without -Fd, -Zi keeps the debug module in the container. With it, the module is in the PDB alone.
// RUN: %hlslc -T ps_6_6 -Zi %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 -Zi %s -Fo %t.dxil -Fd %t.pdb
// RUN: %hlslc --validate %t.dxil
// RUN: %hlslc -dumpbin %t.pdb | FileCheck %s
// RUN: %hlslc -dumpbin %t.dxil | FileCheck %s --check-prefix=BARE
// RUN: %hlslc -T ps_6_6 -Zi %s -Fd ./ -Fc - | FileCheck %s --check-prefix=BARE
// RUN: %hlslc -T ps_6_6 -Zi -Qstrip_debug %s | FileCheck %s --check-prefix=BARE
// RUN: %hlslc -T ps_6_6 -Zi -fcgl %s | FileCheck %s --check-prefix=HIGH

float wave(float x) {
    return sin(x);
}

float main(float x : X) : SV_Target {
    return cos(wave(x));
}

// CHECK: @dx.op.unary.f32(i32 13, {{.*}}, !dbg !{{[0-9]+}} ; line:12 col:12
// CHECK: @dx.op.unary.f32(i32 12, {{.*}}, !dbg !{{[0-9]+}} ; line:16 col:12
// CHECK: = distinct !DICompileUnit(
// CHECK: = !DISubprogram(name: "main", {{.*}} line: 15, {{.*}} function: void ()* @main)
// CHECK: = !DISubprogram(name: "wave", {{.*}} line: 11,

// BARE: ; shader debug name: {{.*}}.pdb
// BARE-NOT: !dbg

// HIGH: = !DISubprogram(name: "wave", linkageName: {{.*}} line: 11, {{.*}} function: float (float)* @
