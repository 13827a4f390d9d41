// A library function that is both exported and inlined has one subprogram.
// RUN: %hlslc -T lib_6_3 -Zi %s -Fo %t.dxil
// RUN: %hlslc --validate %t.dxil
// RUN: %hlslc -dumpbin %t.dxil | FileCheck %s

export float wave(float x) {
    return sin(x);
}

export float ripple(float x) {
    return cos(wave(x));
}

// CHECK-DAG: @dx.op.unary.f32(i32 13, {{.*}}, !dbg !{{[0-9]+}} ; line:7 col:12
// CHECK-DAG: @dx.op.unary.f32(i32 12, {{.*}}, !dbg !{{[0-9]+}} ; line:11 col:12
// CHECK-DAG: !DISubprogram(name: "wave", linkageName: "{{.*}}?wave@@YAMM@Z", {{.*}} line: 6, {{.*}} function:
// CHECK-DAG: !DILocation(line: 7, column: 12, scope: !{{[0-9]+}}, inlinedAt:
// CHECK-DAG: !DISubprogram(name: "ripple", linkageName: {{.*}} line: 10, {{.*}} function:

// RUN: %hlslc -T lib_6_3 -Zs %s -Fo %t.dxil -Fd %t.pdb
// RUN: %hlslc --reflect %t.pdb | FileCheck %s --check-prefix=REFLECT
// REFLECT: ?ripple@@YAMM@Z
