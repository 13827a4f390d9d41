// A lib_6_x can leave a function that takes resources for a later link. No other library can.
// RUN: %hlslc -T lib_6_x %s -Fo %t.main && %hlslc -T lib_6_x -DCALLEE %s -Fo %t.callee
// RUN: %hlslc -link %t.main -T lib_6_x -Fo %t.partial
// RUN: %hlslc -link "%t.partial;%t.callee" -T ps_6_6 | FileCheck %s
// RUN: %hlslc -link "%t.main;%t.callee" -T ps_6_6 -E either | FileCheck %s --check-prefix NON-UNIFORM
// RUN: not %hlslc -link "%t.main;%t.callee" -T lib_6_6 2>&1 | FileCheck %s --check-prefix EXPORT

// CHECK-DAG: createHandleFromBinding(i32 217, %dx.types.ResBind { i32 4, i32 5, i32 0, i8 0 }, i32 5, i1 false)
// CHECK-DAG: createHandleFromHeap(i32 218, i32 9, i1 false, i1 false)
// NON-UNIFORM: createHandleFromBinding(i32 217, {{.*}}, i32 %{{.*}}, i1 true)
// EXPORT: error: 'fetch{{(_any)?}}' takes or returns a resource, so lib_6_6 cannot export it or leave it undefined

float fetch(Buffer<float> buffer);
float fetch_any(Buffer<float> choices[2], uint i);
#ifdef CALLEE
float fetch_any(Buffer<float> choices[2], uint i) { return choices[NonUniformResourceIndex(i)][0]; }
float fetch(Buffer<float> buffer) { return buffer[3]; }
#else
Buffer<float> buffers[2] : register(t4);
[shader("pixel")] float main() : SV_Target {
    Buffer<float> bindless = ResourceDescriptorHeap[9];
    return fetch(buffers[1]) + fetch(bindless);
}
[shader("pixel")] float either(nointerpolation uint i : I) : SV_Target { return fetch_any(buffers, i); }
#endif
