// Unoptimised, every statement has an instruction to stop at.
// RUN: %hlslc -T ps_6_0 -spirv -Od -fspv-debug=vulkan %s | FileCheck %s

float main(float x : X) : SV_Target {
    // CHECK: DebugLine {{%[0-9]+}} %uint_[[@LINE+3]]
    // CHECK-NEXT: OpCopyObject
    // CHECK-NEXT: DebugValue {{%[0-9]+}} %float_2
    float scale = 2;
    return x * scale;
}
