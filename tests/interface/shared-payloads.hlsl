// DispatchMesh is given groupshared memory itself, since it waits for the other threads to write it.
// RUN: %hlslc -T as_6_5 -E Member -Qkeep_reflect_in_dxil %s | FileCheck %s --check-prefix=MEMBER
// RUN: %hlslc -T as_6_5 -E Element %s | FileCheck %s --check-prefix=ELEMENT
// RUN: %hlslc -T as_6_5 -E Parameter %s | FileCheck %s --check-prefix=GLOBAL
// RUN: %hlslc -T as_6_5 -E Method %s | FileCheck %s --check-prefix=GLOBAL
// RUN: %hlslc -T as_6_5 -E Empty %s | FileCheck %s --check-prefix=EMPTY
// RUN: %hlslc -T lib_6_5 %s | FileCheck %s --check-prefix=LIBRARY

struct Bounds { float2 centre; };
struct Meshlets {
  uint ids[4];
  Bounds bounds;
  void Launch() { DispatchMesh(4, 1, 1, this); }
};
struct Scratch { uint count; Meshlets visible; Meshlets levels[2][3]; };
struct Nothing {};

groupshared Scratch scratch;
groupshared Meshlets meshlets;
RWBuffer<uint> results;

// MEMBER: [[VISIBLE:@"[^"]+"]] = addrspace(3) global %struct.Meshlets{{.*}} undef
// MEMBER: @dx.op.dispatchMesh{{.*}} addrspace(3)* [[VISIBLE]])
// MEMBER-DAG: !"ids"
// MEMBER-DAG: !"centre"
[numthreads(4, 1, 1)] void Member(uint lane : SV_GroupIndex) {
  scratch.visible.ids[lane] = lane;
  DispatchMesh(4, 1, 1, scratch.visible);
}

// ELEMENT: @dx.op.dispatchMesh{{.*}} getelementptr inbounds ([6 x %struct.Meshlets{{.*}}, i32 0, i32 5))
[numthreads(4, 1, 1)] void Element(uint lane : SV_GroupIndex) {
  scratch.levels[1][2].ids[lane] = lane;
  DispatchMesh(4, 1, 1, scratch.levels[1][2]);
}

// GLOBAL: @dx.op.dispatchMesh{{.*}} addrspace(3)* @"\01?meshlets
void Launch(groupshared Meshlets payload) { DispatchMesh(4, 1, 1, payload); }
[numthreads(4, 1, 1)] void Parameter(uint lane : SV_GroupIndex) { meshlets.ids[lane] = lane; Launch(meshlets); }
[numthreads(4, 1, 1)] void Method(uint lane : SV_GroupIndex) { meshlets.ids[lane] = lane; meshlets.Launch(); }

// The declared size is never below 4.
// EMPTY: = !{!{{[0-9]+}}, i32 4}
[numthreads(1, 1, 1)] void Empty() { Nothing nothing; DispatchMesh(1, 1, 1, nothing); }

// The variable is one for all the shaders of a library, whichever comes first.
// LIBRARY: meshlets@@{{.*}} = external addrspace(3) global %struct.Meshlets
// LIBRARY-NOT: addrspace(3) global
[shader("compute")] [numthreads(4, 1, 1)] void Early(uint lane : SV_GroupIndex) { results[lane] = meshlets.ids[lane]; }
[shader("amplification")] [numthreads(4, 1, 1)] void Late() { DispatchMesh(4, 1, 1, meshlets); }
