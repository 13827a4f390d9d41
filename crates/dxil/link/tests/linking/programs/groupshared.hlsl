// A groupshared variable is one for all libraries, however each has split it.
#include "parts.hlsli"
struct Cell { float2 value; uint counts[2]; };
RWStructuredBuffer<float4> results : register(u0);
groupshared Cell cells[4];
groupshared float3 center;
groupshared float2x3 frame;
groupshared uint total;

void publish(uint i);

#if IN_PART(1)
export void publish(uint i) {
    cells[i].value = float2(i, i * 3);
    cells[i].counts[i % 2] = i + 1;
    cells[i].counts[1 - i % 2] = 10;
    if (i == 0) {
        center = float3(1, 2, 3);
        frame = float2x3(1, 2, 3, 4, 5, 6);
        total = 0;
    }
    GroupMemoryBarrierWithGroupSync();
    // DXC drops the stores to a vector or a matrix that their own library never reads.
    InterlockedAdd(total, dot(center, frame[0] + frame[1]) + i);
}
#endif

#if IN_PART(2)
[shader("compute")] [numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex) {
    publish(i);
    GroupMemoryBarrierWithGroupSync();
    Cell other = cells[3 - i];
    results[2 * i] = float4(other.value, other.counts[0], other.counts[1]);
    results[2 * i + 1] = float4(center[i % 3], frame._12, frame._21, total);
}
#endif
