// An exclusive prefix sum of each block of a buffer, with wave operations. Each block's total is kept for a second pass.
// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// CHECK: call i32 @dx.op.wavePrefixOp.i32
// CHECK: call void @dx.op.barrier

#define BLOCK_SIZE 256
#define SMALLEST_WAVE 4

cbuffer Pass : register(b0)
{
    uint elementCount;
};

ByteAddressBuffer values : register(t0);
RWByteAddressBuffer sums : register(u0);
RWStructuredBuffer<uint> blockTotals : register(u1);

groupshared uint waveTotals[BLOCK_SIZE / SMALLEST_WAVE];

template <typename T>
T exclusiveSum(T value, uint thread)
{
    uint wave = thread / WaveGetLaneCount();
    T sum = WavePrefixSum(value);
    if (WaveGetLaneIndex() == WaveGetLaneCount() - 1)
        waveTotals[wave] = sum + value;
    GroupMemoryBarrierWithGroupSync();

    for (uint earlier = 0; earlier < wave; earlier++)
        sum += waveTotals[earlier];
    return sum;
}

[numthreads(BLOCK_SIZE, 1, 1)]
void main(uint element : SV_DispatchThreadID, uint block : SV_GroupID, uint thread : SV_GroupIndex)
{
    bool isInside = element < elementCount;
    uint value = isInside ? values.Load(element * sizeof(uint)) : 0;
    uint sum = exclusiveSum(value, thread);
    if (isInside)
        sums.Store(element * sizeof(uint), sum);
    if (thread == BLOCK_SIZE - 1)
        blockTotals[block] = sum + value;
}
