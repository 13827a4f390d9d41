// RUN: %hlslc -T lib_6_6 -DFIRST %s -Fo %t.1 && %hlslc -T lib_6_6 %s -Fo %t.2
// RUN: %hlslc -link "%t.1;%t.2" -T lib_6_6 | FileCheck %s
// RUN: %hlslc -link "%t.1;%t.2" -T lib_6_6 -exports "one,two=outer" | FileCheck %s --check-prefix NAMED --implicit-check-not define
// RUN: %hlslc -link "%t.1;%t.2" -T lib_6_6 -export-shaders-only | FileCheck %s --check-prefix SHADERS --implicit-check-not "?outer"
// RUN: not %hlslc -link "%t.1;%t.2" -T lib_6_6 -exports "absent" 2>&1 | FileCheck %s --check-prefix ABSENT
// RUN: not %hlslc -link "%t.1;%t.2" -T lib_6_6 -exports "inner;inner=outer" 2>&1 | FileCheck %s --check-prefix TWICE

// A function that no library defines is left for a later link, and a resource stays unbound.
// CHECK: GlobalRootSignature root
// CHECK: @"\01?results@@{{.*}}" = external constant %dx.types.Handle
// CHECK-DAG: define float @"\01?inner@@YAMM@Z"
// CHECK-DAG: define float @"\01?outer@@YAMM@Z"
// CHECK-DAG: define void @"\01?generate@@YAXXZ"
// CHECK-DAG: declare float @"\01?later@@YAMM@Z"
// CHECK: !"results", i32 -1, i32 -1, i32 1

// NAMED: define float @"\01?one@@YAMM@Z"
// NAMED: fmul fast float %{{.*}}, 5.000000e+00
// NAMED: define float @"\01?two@@YAMM@Z"

// SHADERS: define void @"\01?generate@@YAXXZ"
// SHADERS: call float @"\01?later@@YAMM@Z"(float 1.000000e+01)

// ABSENT: error: no library defines the export 'absent'
// TWICE: error: two functions are exported as 'inner'

float inner(float x);
float later(float x);
GlobalRootSignature root = { "UAV(u0)" };
#ifdef FIRST
export float inner(float x) { return x * 5; }
#else
RWBuffer<float> results;
export float outer(float x) { return later(inner(x)); }
[shader("raygeneration")] void generate() { results[0] = outer(2); }
#endif
