// With `-res-may-alias`, one descriptor may be read through one type and written through another.
// RUN: %hlslc -spirv -T cs_6_6 -res-may-alias %s | FileCheck %s

// CHECK: OpLoad %uint
// CHECK: OpControlBarrier
// CHECK: OpLoad %uint
[numthreads(64, 1, 1)] void main() {
    StructuredBuffer<uint> read = ResourceDescriptorHeap[3];
    RWStructuredBuffer<uint> written = ResourceDescriptorHeap[3];
    written[0] = read[0] + 1;
    DeviceMemoryBarrierWithGroupSync();
    written[1] = read[0];
}
