// RUN: %hlslc -T lib_6_6 -DCALLEE %s -Fo %t.1 && %hlslc -T lib_6_6 %s -Fo %t.2
// RUN: %hlslc -link "%t.1;%t.2" -T vs_6_6 | FileCheck %s

// What feeds a precise value is precise, across libraries too, and hints on branches survive inlining.
// CHECK-DAG: fmul float %{{.*}}, 3.000000e+00
// CHECK-DAG: fadd float %{{.*}}, 0.000000e+00
// CHECK-DAG: fmul fast float %{{.*}}, 7.000000e+00
// CHECK-DAG: br i1 {{.*}} !dx.controlflow.hints

float triple(float x);
float maybe(float x);
#ifdef CALLEE
export float triple(float x) { return x * 3; }
export float maybe(float x) {
    [branch] if (x > 0)
        x *= 7;
    return x;
}
#else
[shader("vertex")] float2 main(float2 v : V) : R {
    precise float exact = triple(v.x) + 0;
    return float2(exact, maybe(v.y));
}
#endif
