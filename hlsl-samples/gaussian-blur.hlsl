// One direction of a separable blur. A row of texels is cached in group memory. Define VERTICAL for the other direction.
// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -E main -D VERTICAL %s | FileCheck %s
// CHECK: addrspace(3) global
// CHECK: call void @dx.op.textureStore.f32

#ifdef VERTICAL
#define ORIENT(coordinates) (coordinates).yx
#else
#define ORIENT(coordinates) (coordinates)
#endif

static const int RADIUS = 4;
static const int GROUP_SIZE = 128;
static const float WEIGHTS[RADIUS + 1] = { 70.0 / 256, 56.0 / 256, 28.0 / 256, 8.0 / 256, 1.0 / 256 };

Texture2D<float3> source : register(t0);
RWTexture2D<float3> destination : register(u0);

groupshared float3 row[GROUP_SIZE + 2 * RADIUS];

[numthreads(GROUP_SIZE, 1, 1)]
void main(int2 group : SV_GroupID, int thread : SV_GroupIndex)
{
    int2 size;
    source.GetDimensions(size.x, size.y);
    int2 start = int2(group.x * GROUP_SIZE, group.y);

    for (int slot = thread; slot < GROUP_SIZE + 2 * RADIUS; slot += GROUP_SIZE)
        row[slot] = source[clamp(ORIENT(start + int2(slot - RADIUS, 0)), 0, size - 1)];
    GroupMemoryBarrierWithGroupSync();

    float3 sum = 0;
    [unroll] for (int tap = -RADIUS; tap <= RADIUS; tap++)
        sum += row[thread + RADIUS + tap] * WEIGHTS[abs(tap)];
    destination[ORIENT(start + int2(thread, 0))] = sum;
}
