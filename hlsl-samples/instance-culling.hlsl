// Culls instances against the frustum and a depth pyramid, and writes indirect draws. Resources come from the heap.
// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s
// CHECK-DAG: call %dx.types.Handle @dx.op.createHandleFromHeap
// CHECK-DAG: call i32 @dx.op.atomicBinOp.i32

#include "include/frame.hlsli"

struct Instance
{
    float3 center;
    float radius;
    uint firstIndex;
    uint indexCount : 24;
    uint layers : 8;
};

struct DrawCommand
{
    uint indexCount;
    uint instanceCount;
    uint firstIndex;
    int baseVertex;
    uint firstInstance;
};

cbuffer Culling : register(b1)
{
    float4 planes[6];
    uint instanceCount;
    uint visibleLayers;
    uint instancesDescriptor;
    uint pyramidDescriptor;
    uint commandsDescriptor;
    uint samplerDescriptor;
};

bool isInFrustum(Instance instance)
{
    [unroll] for (uint side = 0; side < 6; side++)
    {
        if (dot(planes[side], float4(instance.center, 1)) < -instance.radius)
            return false;
    }
    return true;
}

bool isHidden(Instance instance)
{
    Texture2D<float> pyramid = ResourceDescriptorHeap[pyramidDescriptor];
    SamplerState farthest = SamplerDescriptorHeap[samplerDescriptor];

    float3 nearestPoint = instance.center + normalize(cameraPosition - instance.center) * instance.radius;
    float4 projected = mul(viewProjection, float4(nearestPoint, 1));
    float2 uv = projected.xy / projected.w * float2(0.5, -0.5) + 0.5;
    float mip = ceil(log2(2 * instance.radius / projected.w * screenSize.y));
    return projected.w > 0 && projected.z / projected.w > pyramid.SampleLevel(farthest, uv, mip);
}

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID)
{
    StructuredBuffer<Instance> instances = ResourceDescriptorHeap[instancesDescriptor];
    // A count, then the commands.
    RWByteAddressBuffer commands = ResourceDescriptorHeap[commandsDescriptor];

    Instance instance = instances[min(index, instanceCount - 1)];
    bool isVisible =
        index < instanceCount && (instance.layers & visibleLayers) && isInFrustum(instance) && !isHidden(instance);

    // One atomic operation serves the whole wave.
    uint visibleCount = WaveActiveCountBits(isVisible);
    uint firstSlot = 0;
    if (WaveIsFirstLane())
        commands.InterlockedAdd(0, visibleCount, firstSlot);
    uint slot = WaveReadLaneFirst(firstSlot) + WavePrefixCountBits(isVisible);

    if (isVisible)
    {
        DrawCommand command = { instance.indexCount, 1, instance.firstIndex, 0, index };
        commands.Store<DrawCommand>(sizeof(uint) + slot * sizeof(DrawCommand), command);
    }
}
