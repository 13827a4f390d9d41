// Lanes with different selectors meet after a switch, and not in its default case.
// RUN: %hlslc -spirv -T cs_6_0 -fspv-target-env=vulkan1.1 %s | FileCheck %s

RWStructuredBuffer<uint> results;

// CHECK: OpSelectionMerge [[MERGE:%[0-9]+]]
// CHECK-NEXT: OpSwitch
// CHECK: OpGroupNonUniformUMax
// CHECK: [[MERGE]] = OpLabel
// CHECK: OpGroupNonUniformIAdd
[numthreads(64, 1, 1)] void main(uint id : SV_GroupIndex) {
    switch (id) {
        case 7: results[1] = WaveActiveMax(id); return;
        case 9: results[2] = 1; return;
        case 12: results[3] = 2; return;
        case 15: results[4] = 2; return;
    }
    results[0] = WaveActiveSum(id);
}
