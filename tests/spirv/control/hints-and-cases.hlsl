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

// Long runs of cases that fall through need no flags, even unoptimised.
// RUN: %hlslc -T cs_6_0 -spirv -Od -E falls %s | FileCheck %s --check-prefix=FALLS --implicit-check-not="OpPhi %bool"
// FALLS: OpSwitch
#define CASE(n) case n: x = x * 3 + data[n];
[numthreads(8, 1, 1)] void falls(uint x : SV_GroupIndex) {
    switch (x) { CASE(1) CASE(2) CASE(3) CASE(4) CASE(5) CASE(6) }
    data[0] = x;
}

// Only two labels lead past this switch, and their lanes meet after it.
// RUN: %hlslc -T cs_6_0 -spirv -fspv-target-env=vulkan1.1 -E meets %s | FileCheck %s --check-prefix=MEETS
// MEETS: OpSelectionMerge [[AFTER:%[0-9]+]]
// MEETS-NEXT: OpSwitch
// MEETS-NOT: OpGroupNonUniform
// MEETS: [[AFTER]] = OpLabel
// MEETS: OpGroupNonUniformIAdd
[numthreads(8, 1, 1)] void meets(uint x : SV_GroupIndex) {
    switch (x) {
    case 1: case 2: break;
    case 3: data[1] = 1; return;
    default: data[2] = 2; return;
    }
    data[x] = WaveActiveSum(x);
}
