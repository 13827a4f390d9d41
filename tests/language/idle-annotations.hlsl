// RUN: %hlslc -T cs_6_6 %s 2>&1 | FileCheck %s

// As in DXC, coherence on what is no UAV and a register on what is not bound have no effect.

// CHECK: :[[@LINE+2]]:{{.*}} warning: 'globallycoherent' applies only to UAVs
// CHECK: :[[@LINE+2]]:{{.*}} warning: 'globallycoherent' applies only to UAVs
struct Counter { globallycoherent uint count; };
typedef globallycoherent uint Word;
RWStructuredBuffer<Counter> counters : register(u1);

Word seven() : register(c2) { return 7; }

// CHECK: counters {{.*}} u1
// CHECK: @dx.op.annotateHandle({{.*}} { i32 4620, i32 4 })
// CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 0, i32 0, i32 7,
[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<Counter> local : register(u5) = counters;
    local[0].count = seven();
}
