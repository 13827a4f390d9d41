// As in DXC, an `out` argument keeps what the callee does not set, and what a pointer leads to is not copied.
// RUN: %hlslc -T cs_6_6 -spirv -E converted %s | FileCheck %s --check-prefix=CONVERTED
// RUN: %hlslc -T cs_6_6 -spirv -E pointee %s | FileCheck %s --check-prefix=POINTEE --implicit-check-not=OpStore
// RUN: %hlslc -T as_6_6 -spirv -fspv-target-env=vulkan1.3 -E task %s | FileCheck %s --check-prefix=TASK --implicit-check-not=OpStore
RWStructuredBuffer<uint> results;

// CONVERTED: OpSelect %uint %{{.*}} %uint_1 %uint_7
void setIf(bool holds, out int value) { if (holds) value = 1; }
[numthreads(1, 1, 1)] void converted() {
  uint value = 7;
  setIf(results[0], value);
  results[0] = value;
}

// POINTEE: OpStore %{{.*}} %uint_5
[[vk::ext_storage_class(4)]] static uint cells[4];
void setOne(inout uint all[4], uint i) { all[i] = 5; }
[numthreads(4, 1, 1)] void pointee(uint thread : SV_GroupIndex) { setOne(cells, thread); }

// TASK: OpStore
struct Payload { uint2 counts; uint first; };
groupshared Payload payload;
void count(inout Payload own) { own.counts.x = payload.first; }
[numthreads(4, 1, 1)] void task() {
  count(payload);
  DispatchMesh(1, 1, 1, payload);
}
