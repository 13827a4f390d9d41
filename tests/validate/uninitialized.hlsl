// RUN: not %hlslc -T cs_6_0 -E stored %s 2>&1 | FileCheck %s --check-prefix=STORED
// RUN: %hlslc -T cs_6_0 -E stored -Vd %s | FileCheck %s --check-prefix=UNCHECKED
// RUN: not %hlslc -T vs_6_0 -E position %s 2>&1 | FileCheck %s --check-prefix=POSITION

RWBuffer<float> results;

// UNCHECKED: @dx.op.bufferStore
[numthreads(1, 1, 1)]
void stored() {
    float value;
    // STORED: uninitialized.hlsl:[[@LINE+1]]:{{.*}}error: a value stored to a UAV is not initialized
    results[0] = value;
}

// POSITION: error: not all of `SV_Position` is written
void position(float2 corner : CORNER, out float4 result : SV_Position) {
    result.xy = corner;
}
