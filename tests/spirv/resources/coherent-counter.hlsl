// RUN: %hlslc -T cs_6_0 -spirv %s | FileCheck %s --implicit-check-not Coherent

// CHECK-DAG: OpDecorate %shared_list Coherent
// CHECK-DAG: OpDecorate %counter_var_shared_list Coherent
globallycoherent AppendStructuredBuffer<uint> shared_list;
AppendStructuredBuffer<uint> own_list;

[numthreads(1, 1, 1)] void main() {
    shared_list.Append(1);
    own_list.Append(2);
}
