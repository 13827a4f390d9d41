// Forms that every driver and SPIRV-Cross read rightly: a loop's test is in its header, and `%` needs no `OpSRem`.
// RUN: %hlslc -T cs_6_0 -spirv %s | FileCheck %s --implicit-check-not=OpSRem

RWStructuredBuffer<int> data;

// CHECK: OpSLessThan
// CHECK-NEXT: OpLoopMerge [[MERGE:%[0-9]+]]
// CHECK-NEXT: OpBranchConditional {{%[0-9]+ %[0-9]+}} [[MERGE]]
// CHECK: [[QUOTIENT:%[0-9]+]] = OpSDiv %uint [[LEFT:%[0-9]+]] [[RIGHT:%[0-9]+]]
// CHECK-NEXT: [[PRODUCT:%[0-9]+]] = OpIMul %uint [[QUOTIENT]] [[RIGHT]]
// CHECK-NEXT: OpISub %uint [[LEFT]] [[PRODUCT]]
[numthreads(8, 1, 1)] void main(uint x : SV_GroupIndex) {
    for (int i = 0; i < data[x]; i++) data[i] %= data[x + 1];
}
