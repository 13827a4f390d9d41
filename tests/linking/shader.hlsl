// RUN: %hlslc -T lib_6_6 -DCOLOR %s -Fo %t.color
// RUN: %hlslc -T lib_6_3 %s -Fo %t.main
// RUN: %hlslc -link "%t.color;%t.main" -T ps_6_6 -E main | FileCheck %s --implicit-check-not alloca --implicit-check-not unused
// RUN: %hlslc -link "%t.color;%t.main" -T ps_6_0 -auto-binding-space 3 | FileCheck %s --check-prefix OLD
// RUN: %hlslc -link "%t.color;%t.main" -T ps_6_6 -Fo %t.dxil -Frs %t.root && %hlslc --validate %t.dxil
// RUN: %hlslc -link "%t.color;%t.main" -T ps_6_6 -Zi -Fo %t.debug 2>&1 | FileCheck %s --check-prefix DEBUG
// RUN: %hlslc -T lib_6_6 -DCOLOR %s -Zi -Fo %t.color && %hlslc -T lib_6_3 %s -Zi -Fo %t.main
// RUN: %hlslc -link "%t.color;%t.main" -T ps_6_6 -Zi -Fo %t.debug -Fd %t.pdb && %hlslc --validate %t.debug
// RUN: %hlslc -dumpbin %t.pdb | FileCheck %s --check-prefix PDB
// RUN: not %hlslc -recompile %t.pdb 2>&1 | FileCheck %s --check-prefix AGAIN

// The input that the callee ignores is not read, and the constant argument decides its branch.
// CHECK: UV 0 xy 0 NONE float x{{ *$}}
// CHECK: scales texture struct r/o T0 t0 4
// CHECK: define void @main()
// CHECK: createHandleFromBinding(i32 217, %dx.types.ResBind { i32 0, i32 3, i32 0, i8 0 }, i32 %{{.*}}, i1 true)
// CHECK: rawBufferLoad.f32
// CHECK: storeOutput.f32(i32 5, i32 0, i32 0, i8 1, float 3.000000e+00)

// OLD: t0,space3
// OLD: createHandle(i32 57, i8 0, i32 0, i32 %{{.*}}, i1 true)
// OLD: call {{.*}} @dx.op.bufferLoad.f32

// DEBUG: warning: '{{.*}}color' has no debug information
// AGAIN: error: it was linked

// PDB: var:"dim" {{.*}} func:"color"
// PDB: rawBufferLoad.f32{{.*}} line:[[@LINE+6]]

#ifdef COLOR
Buffer<float> unused;
StructuredBuffer<float> scales[4];
export float2 color(float2 uv, float2x2 m, bool dim) {
    return float2(dim ? unused[0] : scales[NonUniformResourceIndex(uint(uv.x))][0], m._21);
}
#else
float2 color(float2 uv, float2x2 m, bool dim);
[shader("pixel")] [RootSignature("DescriptorTable(SRV(t0, numDescriptors = 4), SRV(t0, space = 3, numDescriptors = 4))")]
float2 main(float2 uv : UV) : SV_Target { return color(uv, float2x2(1, 2, 3, 4), false); }
#endif
