// Long vectors, as values and in memory.
#include "parts.hlsli"
typedef vector<float, 7> Wide;
RWByteAddressBuffer data : register(u0);

Wide blend(Wide first, inout Wide history[2], uint i);

#if IN_PART(1)
export Wide blend(Wide first, inout Wide history[2], uint i) {
    for (uint round = 0; round < i; round++)
        first = max(first * 0.5, history[round % 2]);
    history[i % 2] += first;
    history[1][i % 7] = dot(first, first);
    return first;
}
#endif

#if IN_PART(2)
[shader("compute")] [numthreads(3, 1, 1)]
void main(uint i : SV_GroupIndex) {
    Wide history[2] = { data.Load<Wide>(0), data.Load<Wide>(32) };
    Wide blended = blend(data.Load<Wide>(64), history, i);
    data.Store<Wide>(128 + i * 32, blended + history[0] - history[1]);
}
#endif
