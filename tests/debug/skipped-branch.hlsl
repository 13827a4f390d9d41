// A path that skips a branch skips the notes before it too, so the older value must not show where the paths meet.
// RUN: %hlslc -T cs_6_0 -Zi -Qembed_debug %s | FileCheck %s

// CHECK: @llvm.dbg.value(metadata i32 22, i64 0, metadata [[STEP:![0-9]+]],
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 7,
// CHECK: @llvm.dbg.value(metadata {{i32 undef|![0-9]+}}, i64 0, metadata [[STEP]],
// CHECK: @dx.op.bufferStore.i32({{.*}}, i32 22,

RWBuffer<uint> results;
Buffer<uint> keys;

[numthreads(8, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint step = 11;
    results[0] = step;
    bool isWanted = lane > 2 && keys[lane] > 3;
    step = 22;
    if (isWanted)
        results[lane] = 7;
    results[1] = step;
}
