// What an instruction moves through a pointer to a groupshared `int` has the type of the variable.
// RUN: %hlslc -spirv -T cs_6_0 %s | FileCheck %s
// CHECK: %least = OpVariable %_ptr_Workgroup_uint
// CHECK: OpStore %least %uint_7
// CHECK: OpAtomicSMin %uint %least %uint_2 %uint_0 %uint_4294967293
// CHECK: OpLoad %uint %least

// RUN: not %hlslc -spirv -T cs_6_0 -DFLAG %s 2>&1 | FileCheck %s --check-prefix FLAG
// FLAG: error: vk::ext_reference cannot point to a groupshared bool

[[vk::ext_instruction(61)]] int load([[vk::ext_reference]] int from);
[[vk::ext_instruction(61)]] bool test([[vk::ext_reference]] bool from);
[[vk::ext_instruction(62)]] void store([[vk::ext_reference]] int to, int value);
[[vk::ext_instruction(236)]] int lower([[vk::ext_reference]] int target, uint scope, uint semantics, int value);

groupshared int least;
groupshared bool flag;
RWStructuredBuffer<int> results;

[numthreads(1, 1, 1)]
void main()
{
    store(least, 7);
    results[0] = lower(least, 2, 0, -3);
    results[1] = load(least);
#ifdef FLAG
    results[2] = test(flag);
#endif
}
