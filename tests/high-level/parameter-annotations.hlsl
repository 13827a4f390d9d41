// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

struct Counter {
    int count;
    void bump() { count++; }
};

// CHECK: %scaled = alloca float{{.*}}, !dx.precise

// CHECK-DAG: !{i32 4, !"SV_Target", i32 7, i32 9}
// CHECK-DAG: !{i32 4, !"PLAIN", i32 7, i32 9}
// CHECK-DAG: !{i32 4, !"Flat2", i32 5, i32 1, i32 7, i32 5}
// CHECK-DAG: !{i32 8, i1 true, i32 4, !"SV_Depth", i32 7, i32 9}

// `this` is the only parameter that is `inout`.
// CHECK-DAG: = !{i32 2, !{{[0-9]+}}, !{{[0-9]+}}}
float main(float plain : PLAIN, nointerpolation uint flat : Flat2, precise out float depth : SV_Depth) : SV_Target {
    Counter counter = { flat };
    counter.bump();
    precise float scaled = plain * 3;
    depth = scaled;
    return counter.count;
}
