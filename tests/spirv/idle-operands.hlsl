// As in DXC, a descriptor stays although its value cancels out or is masked away.
// RUN: %hlslc -spirv -T ps_6_0 %s | FileCheck %s

StructuredBuffer<uint> offsets;
cbuffer Flags { bool is_odd; };

// CHECK-DAG: %offsets = OpVariable
// CHECK-DAG: %Flags = OpVariable
// A divisor of 0 leaves the dividend, which no remainder would.
// CHECK: OpUDiv
// CHECK-NOT: OpUMod
uint3 main(uint2 v : V) : SV_Target {
    return uint3(offsets[0] + (v.x - offsets[0]), (v.x << 1 | is_odd) >> 1, v.x - v.x / v.y * v.y);
}
