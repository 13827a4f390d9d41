// RUN: %hlslc -T lib_6_8 %s | FileCheck %s

// The work must follow the number of types, not the 2^28 fields that they unfold to.
template <typename T> struct Two { T first, second; };
#define FOUR_LEVELS(T) Two<Two<Two<Two<T> > > >
struct Level8 { FOUR_LEVELS(FOUR_LEVELS(uint)) tree; };
struct Level16 { FOUR_LEVELS(FOUR_LEVELS(Level8)) tree; };
struct Level24 { FOUR_LEVELS(FOUR_LEVELS(Level16)) tree; };
struct Record { FOUR_LEVELS(Level24) tree; uint groups : SV_DispatchGrid; };

// CHECK: store i32 1, i32 addrspace(6)*
// CHECK: !{i32 1073741824, i32 5, i32 1}
[Shader("node")] [NodeMaxDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
void Huge(RWDispatchNodeInputRecord<Record> input) { input.Get().groups = 1; }
