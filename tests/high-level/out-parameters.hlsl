// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

void set(out float first, inout float second) { first = 1; second += 2; }

float main(float x : X) : SV_Target {
    float a, b = x;
    int whole = 0;
    // CHECK: call void @"\01?set@@{{.*}}"(float* {{.*}}%a, float* {{.*}}%b)
    set(a, b);

    // An argument of another type goes through a temporary, in both directions.
    // CHECK: sitofp i32
    // CHECK: call void @"\01?set@@{{.*}}"(float* {{.*}}%a, float* {{.*}}[[CONVERTED:%[0-9]+]])
    // CHECK: load float, float* [[CONVERTED]]
    // CHECK: fptosi float
    set(a, whole);

    // So does a local that is passed twice, and the copies are stored back from left to right.
    // Both start with its value, which an output keeps unless it is set.
    // CHECK-COUNT-2: load float, float* %b
    // CHECK: call void @"\01?set@@{{.*}}"(float* [[FIRST:%[0-9]+]], float* [[SECOND:%[0-9]+]])
    // CHECK: load float, float* [[FIRST]]
    // CHECK: load float, float* [[SECOND]]
    set(b, b);
    return a + b + whole;
}
