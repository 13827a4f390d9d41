// An inline instruction may be a wave operation, so the code before a `break` stays in its loop.
// RUN: %hlslc -T cs_6_6 -spirv -fspv-target-env=vulkan1.2 %s | FileCheck %s
// CHECK: OpLoopMerge
// CHECK: OpGroupNonUniformBroadcastFirst
// CHECK: OpGroupNonUniformIAdd
[[vk::ext_capability(64), vk::ext_instruction(338)]] uint first(uint scope, uint value);
[[vk::ext_capability(63), vk::ext_instruction(349)]] uint sum(uint scope, [[vk::ext_literal]] uint kind, uint value);
RWStructuredBuffer<uint> keys, counts;

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex) {
  uint key = keys[thread];
  for (;;) {
    if (first(3, key) == key) { counts[key] = sum(3, 0, 1); break; }
  }
}
