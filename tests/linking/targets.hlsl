// A library is linked only to a shader model that has its stages.
// RUN: %hlslc -T lib_6_8 %s -Fo %t.dxil
// RUN: not %hlslc -link %t.dxil -T lib_6_6 2>&1 | FileCheck %s
// RUN: %hlslc -link %t.dxil -T lib_6_6 -exports Fetch | FileCheck %s --check-prefix=FETCH

// CHECK: error: `Idle` needs shader model 6.8
[shader("node")] [NodeLaunch("thread")] void Idle() {}

Buffer<float> tables[8];
uint Choose();

// The caller's NonUniformResourceIndex cannot be seen, nor that of a function in another library.
// FETCH-COUNT-2: getelementptr {{.*}} !dx.nonuniform
export float Fetch(uint table) { return tables[table / 2][0] + tables[Choose()][1]; }
