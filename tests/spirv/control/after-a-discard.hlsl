// What follows a `discard` is in no construct, however short it is.

RasterizerOrderedBuffer<float> layers;
RWStructuredBuffer<float> weights;

// RUN: %hlslc -spirv -T ps_6_0 -E in_loop %s | FileCheck %s
// RUN: %hlslc -spirv -T ps_6_0 -E in_branch %s | FileCheck %s
// CHECK: Op{{Loop|Selection}}Merge [[MERGE:%[0-9]+]]
// CHECK: OpKill
// CHECK: [[MERGE]] = OpLabel
// CHECK: OpBeginInvocationInterlockEXT
float in_loop(uint count : COUNT) : SV_Target {
    for (uint i = 0; i < count; i++)
        if (weights[i] < 0) discard;
    return layers[0]++;
}

float in_branch(uint count : COUNT) : SV_Target {
    if (count > 3) {
        for (uint i = 0; i < count; i++) weights[i] = i;
        discard;
    }
    return layers[0]++;
}
