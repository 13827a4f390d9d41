// RUN: %hlslc -T ps_6_6 -spirv %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fvk-t-shift 10 0 -fvk-u-shift 20 all -fvk-auto-shift-bindings -fvk-bind-globals 7 3 \
// RUN:   -fspv-preserve-bindings %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=SHIFTED
// RUN: not %hlslc -T ps_6_6 -spirv -fvk-bind-register t0 0 5 1 %s 2>&1 | FileCheck %s --check-prefix=MAPPED

// MAPPED: [[@LINE+1]]:{{.*}} with -fvk-bind-register, 'unused' needs a register
Texture2D unused;
Texture2D registered : register(t0);
// MAPPED: [[@LINE+1]]:{{.*}} '$Globals' needs -fvk-bind-globals
float scale;
[[vk::binding(2, 1)]] Texture2D written : register(t9);
AppendStructuredBuffer<float> queue;
RWStructuredBuffer<float> copied, counted;

void clear(RWStructuredBuffer<float> buffer) { buffer[0] = 0; }

float4 main() : SV_Target {
    // A buffer that is copied gets a counter, which takes a binding although nothing uses it.
    clear(copied);
    queue.Append(counted.IncrementCounter());
    Texture2D picked = ResourceDescriptorHeap[1];
    SamplerState filter = SamplerDescriptorHeap[2];
    return registered[0..xx] * scale + written[0..xx] + picked.Sample(filter, 0);
}

// CHECK-LABEL: Bindings
// CHECK-NEXT: Name
// CHECK-NEXT: registered texture 0 0
// CHECK-NEXT: $Globals cbuffer 2 0
// CHECK-NEXT: queue rw structured 3 0
// CHECK-NEXT: counter.var.queue rw structured 4 0
// CHECK-NEXT: copied rw structured 5 0
// CHECK-NEXT: counter.var.counted rw structured 8 0
// CHECK-NEXT: ResourceDescriptorHeap texture 9 0 unbounded
// CHECK-NEXT: SamplerDescriptorHeap sampler 10 0 unbounded
// CHECK-NEXT: written texture 2 1

// SHIFTED: counter.var.queue rw structured 0 0
// SHIFTED: registered texture 10 0
// SHIFTED-NEXT: unused texture 11 0
// SHIFTED-NEXT: queue rw structured 20 0
// SHIFTED: $Globals cbuffer 7 3

// The place of a heap is taken although the shader has no such heap, and `$Globals` is shifted like other blocks.
// RUN: %hlslc -T ps_6_6 -spirv -fvk-bind-counter-heap 1 0 -fvk-auto-shift-bindings -fvk-b-shift 30 all \
// RUN:   -fvk-bind-globals 7 3 %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=RESERVED
// RESERVED: queue rw structured 3 0
// RESERVED: $Globals cbuffer 37 3
