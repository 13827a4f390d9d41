// RUN: not %hlslc -T cs_6_0 -E large %s 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: %hlslc -T cs_6_0 -E small %s | FileCheck %s --check-prefix=SMALL
// RUN: not %hlslc -T ps_6_0 -E pixel %s 2>&1 | FileCheck %s --check-prefix=PIXEL
// RUN: not %hlslc -T cs_6_6 -E odd %s 2>&1 | FileCheck %s --check-prefix=ODD

RWBuffer<float> results;
groupshared float most[8192];
groupshared float extra;

// SMALL: define void @small
[numthreads(64, 1, 1)]
void small(uint index : SV_GroupIndex) {
    most[index] = results[index];
    GroupMemoryBarrierWithGroupSync();
    results[index] = most[index ^ 1];
}

// LARGE: error: the shader has 32772 bytes of groupshared memory; the most is 32768
[numthreads(64, 1, 1)]
void large(uint index : SV_GroupIndex) {
    most[index] = extra = results[index];
    GroupMemoryBarrierWithGroupSync();
    results[index] = most[index ^ 1] + extra;
}

// PIXEL: error: `pixel` has no thread group
float pixel(uint index : INDEX) : SV_Target {
    return most[index];
}

[numthreads(3, 2, 1)]
void odd(uint index : SV_GroupIndex) {
    // ODD: thread-groups.hlsl:[[@LINE+1]]:{{.*}}error: {{.*}} the thread group must divide into quads
    results[index] = ddx(results[index]);
}
