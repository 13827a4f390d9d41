// Variables in memory are declared at their addresses: a payload, a field of group-shared memory, and every variable
// of a high-level module.
// RUN: %hlslc -T lib_6_6 -Zi %s | FileCheck %s
// RUN: %hlslc -T lib_6_6 -Zi -fcgl %s | FileCheck %s --check-prefix=HIGH

struct Payload { float3 colour; };
struct Cell { uint key; float weight; };
groupshared Cell cells[8];

[shader("miss")]
void miss(inout Payload payload) {
    float grey = RayTMin();
    payload.colour = grey;
}

[shader("compute")] [numthreads(8, 1, 1)]
void fill(uint index : SV_GroupIndex) { cells[index].weight = index; }

// CHECK: @llvm.dbg.declare(metadata %struct.Payload* {{.*}} ; var:"payload" !DIExpression() func:"miss"
// CHECK: @llvm.dbg.value(metadata float {{.*}} ; var:"grey" !DIExpression() func:"miss"
// CHECK: !DIGlobalVariable(name: "cells.weight", {{.*}} variable: [8 x float] addrspace(3)* @

// HIGH: @llvm.dbg.declare(metadata float* {{.*}} ; var:"grey" !DIExpression() func:"miss"
