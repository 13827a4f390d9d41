// Wave operations stay inside their loops, and returns from the middle of a callee rejoin.
#include "parts.hlsli"
RWStructuredBuffer<uint2> results : register(u0);

uint sum_of_equals(uint key, uint value);
uint search(uint start);

#if IN_PART(1)
export uint sum_of_equals(uint key, uint value) {
    uint sum;
    for (;;) {
        if (WaveReadLaneFirst(key) == key) {
            sum = WaveActiveSum(value);
            break;
        }
    }
    return sum;
}

export uint search(uint start) {
    [loop] for (uint i = start; i < 20; i++) {
        switch (i % 7) {
        case 3: return i;
        case 5: return 100 + WaveActiveMax(uint2(i, start)).y * 0;
        }
    }
    return 0;
}
#endif

#if IN_PART(2)
[shader("compute")] [numthreads(8, 1, 1)]
void main(uint i : SV_GroupIndex) {
    results[i] = uint2(sum_of_equals(i % 3, i + 1), search(i) + search(2 * i));
}
#endif
