// RUN: %hlslc -T cs_6_0 -spirv -fspv-target-env=vulkan1.1 %s | FileCheck %s

RWStructuredBuffer<uint> data;

[numthreads(8, 1, 1)] void main(uint x : SV_GroupIndex) {
    // CHECK: OpSelectionMerge {{%[0-9]+}} DontFlatten
    [branch] if (x == 1) data[0] = 1;
    // CHECK: OpSelectionMerge {{%[0-9]+}} Flatten
    [flatten] if (x == 2) data[1] = 1;

    // A case that falls through branches to the next one.
    // CHECK: OpSelectionMerge [[END:%[0-9]+]] None
    // CHECK-NEXT: OpSwitch {{%[0-9]+}} [[END]] 5 [[FIVE:%[0-9]+]] 3 [[THREE:%[0-9]+]] 7
    // CHECK: [[FIVE]] = OpLabel
    // CHECK: OpStore {{%[0-9]+}} %uint_50
    // CHECK-NEXT: OpBranch [[THREE]]
    // CHECK: OpStore {{%[0-9]+}} %uint_30
    // CHECK-NEXT: OpBranch [[END]]
    switch (x) {
    case 5: data[2] = 50;
    case 3: data[3] = 30; break;
    case 7: data[4] = 70;
    }

    // A wave operation before a break stays in the loop.
    // CHECK: OpLoopMerge [[MERGE:%[0-9]+]] {{%[0-9]+}} DontUnroll
    // CHECK: OpGroupNonUniformIAdd
    // CHECK: OpBranch [[MERGE]]
    // CHECK: [[MERGE]] = OpLabel
    // CHECK-NEXT: OpReturn
    [loop] while (true) {
        if (WaveReadLaneFirst(x) == x) {
            data[x] = WaveActiveSum(x);
            break;
        }
    }
}
