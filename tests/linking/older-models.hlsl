// RUN: %hlslc -T lib_6_8 %s -Fo %t.dxil
// RUN: %hlslc -link %t.dxil -T cs_6_8 | FileCheck %s --check-prefix NEW
// RUN: %hlslc -link %t.dxil -T cs_6_6 | FileCheck %s --check-prefix OLD
// RUN: not %hlslc -link %t.dxil -T cs_6_5 -E bindless 2>&1 | FileCheck %s --check-prefix HEAP

// NEW: @dx.op.quadVote.i1
// NEW: @dx.op.barrierByMemoryType(i32 244, i32 1, i32 4)

// OLD-COUNT-3: call i32 @dx.op.quadOp.i32
// OLD: @dx.op.barrier(i32 80, i32 2)
// OLD: @dx.op.barrier(i32 80, i32 13)

// HEAP: error: {{.*}} needs shader model 6.6

RWStructuredBuffer<uint> results;

[shader("compute")] [numthreads(2, 2, 1)]
void main(uint i : SV_GroupIndex) {
    results[i] = QuadAny(i == 2);
    Barrier(UAV_MEMORY, DEVICE_SCOPE);
    Barrier(ALL_MEMORY, GROUP_SYNC | GROUP_SCOPE);
}

[shader("compute")] [numthreads(1, 1, 1)]
void bindless() {
    RWBuffer<uint> chosen = ResourceDescriptorHeap[0];
    chosen[0] = 1;
}
