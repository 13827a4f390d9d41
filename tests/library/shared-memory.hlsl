// RUN: %hlslc -T lib_6_6 %s | FileCheck %s

// Other libraries see a variable under DXC's name, with its matrices in their declared orientation.
// CHECK-DAG: @[[COLUMNS:".*columns.*A.v.v"]] = {{.*}}addrspace(3) global [6 x float]
// CHECK-DAG: @[[ROWS:".*rows.*A.v.v.1dim"]] = {{.*}}addrspace(3) global [12 x float]
// CHECK-DAG: own{{.*}} = internal addrspace(3) global float
groupshared float2x3 columns;
groupshared row_major float2x3 rows[2];
static groupshared float own;

// One struct can be the payload of both shaders, though it lies in different kinds of memory.
struct Payload { uint count; };
groupshared Payload common;
// CHECK: @dx.op.dispatchMesh.struct.Payload({{.*}} addrspace(3)*
[shader("amplification")] [numthreads(1, 1, 1)] void Shared() { common.count = 1; DispatchMesh(1, 1, 1, common); }
// CHECK: @dx.op.dispatchMesh.struct.Payload.local(
[shader("amplification")] [numthreads(1, 1, 1)] void Local() { Payload mine = {1}; DispatchMesh(1, 1, 1, mine); }

// CHECK: store float {{.*}} @[[COLUMNS]], i32 0, i32 2)
// CHECK: store float {{.*}} @[[ROWS]], i32 0, i32 1)
export void Fill() { columns[0][1] = 1; rows[0][0][1] = 2; own = 3; }
