// A statement declares what its mode needs. A mode of the core is given once, and one of an extension for each operand.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_0 %s | FileCheck %s --implicit-check-not LocalSize
// CHECK: OpCapability RoundingModeRTE
// CHECK: OpExecutionMode %main LocalSize 8 1 1
// CHECK: OpExecutionMode %main RoundingModeRTE 32
// CHECK: OpExecutionMode %main RoundingModeRTE 64

[numthreads(8, 1, 1)]
void main()
{
    vk::ext_execution_mode(/* LocalSize */ 17, 2, 2, 2);
    [[vk::ext_capability(4467)]] vk::ext_execution_mode(4462, 32);
    vk::ext_execution_mode(4462, 64);
}
