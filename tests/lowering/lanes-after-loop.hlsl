// Lanes leave a loop at different times, and meet again after it.
// RUN: %hlslc -T cs_6_0 -E count %s | FileCheck %s --check-prefix=COUNT
// RUN: %hlslc -T ps_6_0 -E slope %s | FileCheck %s --check-prefix=SLOPE

StructuredBuffer<uint> keys;
RWStructuredBuffer<uint> counts;

// COUNT: [[FOUND:%[0-9]+]] = phi i1
// COUNT-NEXT: br i1 [[FOUND]]
// COUNT: call i32 @dx.op.waveAllOp
[numthreads(8, 1, 1)]
void count(uint lane : SV_GroupIndex) {
    bool isFound = false;
    for (uint i = 1; i < keys[0]; i++) {
        if (keys[i] == lane) {
            isFound = true;
            break;
        }
    }
    if (isFound)
        counts[lane] = WaveActiveCountBits(true);
}

// SLOPE: DerivCoarseX
// SLOPE: br i1
// SLOPE: DerivCoarseX
float slope(float x : X, nointerpolation uint steps : STEPS) : SV_Target {
    float sum = 0;
    [loop] do {
        x = x * x + 1;
        sum += ddx(x);
    } while (steps-- > 0);
    return sum * ddx(x);
}
