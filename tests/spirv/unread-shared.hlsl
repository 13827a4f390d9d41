// Group-shared memory that nothing reads goes, with its capabilities and the resources that only fill it.

StructuredBuffer<float> source;
RWStructuredBuffer<uint> results;
groupshared double unread[8];
groupshared uint64_t only_added_to;
groupshared uint read[8], counted;

// RUN: %hlslc -spirv -T cs_6_0 %s | FileCheck %s --check-prefix GONE
// GONE-NOT: {{Float64|Int64|source|unread|only_added_to}}
// RUN: %hlslc -spirv -T cs_6_0 %s | FileCheck %s
// CHECK: [[ELEMENT:%[0-9]+]] = OpAccessChain %_ptr_Workgroup_uint %read
// CHECK-NEXT: OpStore [[ELEMENT]]
// CHECK: OpStore %counted %uint_7
// RUN: %hlslc -spirv -T cs_6_0 -Od %s | FileCheck %s --check-prefix UNOPTIMISED
// UNOPTIMISED: OpCapability Float64
[numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex) {
    unread[index] = source[index];
    only_added_to += index;
    read[index] = index;
    counted = 7;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(counted, read[3], results[index]);
}

// As in DXC, a struct stays whole if any field is read, so its resources still show in reflection.
// RUN: %hlslc -spirv -T cs_6_0 -E fields %s | FileCheck %s --check-prefix FIELDS
// FIELDS: OpDecorate %source Binding 0
groupshared struct { float unused; uint used; } pairs[8];
[numthreads(8, 1, 1)]
void fields(uint index : SV_GroupIndex) {
    pairs[index].unused = source[index];
    pairs[index].used = index;
    GroupMemoryBarrierWithGroupSync();
    results[index] = pairs[7 - index].used;
}
