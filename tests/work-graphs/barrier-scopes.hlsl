// RUN: not %hlslc -T lib_6_8 %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %hlslc -T lib_6_8 -Wno-hlsl-barrier %s | FileCheck %s --check-prefix=ALLOWED

struct Item { uint value; };

void unused() { Barrier(0, DEVICE_SCOPE); }

[Shader("node")] [NodeLaunch("coalescing")] [NumThreads(4, 1, 1)]
void Gather([MaxRecords(4)] RWGroupNodeInputRecords<Item> inputs, [MaxRecords(4)] NodeOutput<Item> output) {
  Barrier(inputs, GROUP_SCOPE | GROUP_SYNC);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this barrier names no memory that DEVICE_SCOPE applies to
  Barrier(inputs, DEVICE_SCOPE);
  // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: this barrier names no memory that DEVICE_SCOPE applies to
  // ALLOWED: @dx.op.barrierByMemoryType(i32 244, i32 2, i32 4)
  Barrier(GROUP_SHARED_MEMORY, DEVICE_SCOPE);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this barrier names no memory that GROUP_SCOPE applies to
  Barrier(output.GetThreadNodeOutputRecords(1), GROUP_SCOPE);
}
