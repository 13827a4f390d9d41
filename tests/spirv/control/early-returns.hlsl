// A return that skips a join breaks out of a switch with only a default. One from a loop sets a flag as well.
// RUN: %hlslc -T cs_6_0 -spirv -E skips %s | FileCheck %s --check-prefix=SKIPS
// RUN: %hlslc -T cs_6_0 -spirv -E leaves %s | FileCheck %s --check-prefix=LEAVES

RWStructuredBuffer<uint> data;

uint skipping(uint x) {
    if (x > 10) {
        if (data[x] == 0) return 77;
        data[1] = x;
    }
    data[2] = x;
    return 88;
}

// SKIPS: OpSelectionMerge [[END:%[0-9]+]] None
// SKIPS-NEXT: OpSwitch %uint_0 {{%[0-9]+$}}
// SKIPS-NOT: OpPhi
// SKIPS: [[END]] = OpLabel
// SKIPS-NEXT: OpPhi %uint %uint_77 {{%[0-9]+}} %uint_88
[numthreads(8, 1, 1)] void skips(uint x : SV_GroupIndex) { data[0] = skipping(x); }

uint leaving(uint x) {
    for (uint i = 0; i < x; i++) {
        if (data[i] == x) return 77;
    }
    return WaveActiveSum(x);
}

// What follows the loop in the source follows its merge, so that the lanes have met again.
// RUN: not %hlslc -T cs_6_0 -spirv -E sums %s
// RUN: %hlslc -T cs_6_0 -spirv -fspv-target-env=vulkan1.1 -E sums %s | FileCheck %s --check-prefix=SUMS
// SUMS: OpLoopMerge [[MERGE:%[0-9]+]]
// SUMS-NOT: OpGroupNonUniform
// SUMS: [[MERGE]] = OpLabel
// SUMS: [[FLAG:%[0-9]+]] = OpPhi %bool
// SUMS: OpBranchConditional [[FLAG]]
// SUMS: OpGroupNonUniformIAdd
[numthreads(8, 1, 1)] void sums(uint x : SV_GroupIndex) { data[0] = leaving(x); }

// The breaks of a loop that is unrolled, here to choose its resource, need no flag.
// LEAVES-NOT: OpPhi %bool
// LEAVES: OpSwitch %uint_0
// LEAVES-NOT: OpPhi %bool
// LEAVES-NOT: OpSwitch
[numthreads(8, 1, 1)] void leaves(uint x : SV_GroupIndex) {
    uint i;
    RWStructuredBuffer<uint> chosen[] = { data };
    [unroll] for (i = 0; i < 40; i++) {
        if (chosen[i / 40][i] == x) break;
    }
    data[0] = i;
}
