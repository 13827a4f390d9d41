// RUN: %hlslc -T lib_6_3 %s | FileCheck %s
// RUN: %hlslc -T lib_6_3 -exports Tabled %s | FileCheck %s --check-prefix=CONSTANT --implicit-check-not=_GLOBAL__

uint scale;
RWBuffer<uint> results;

// A constant needs no code, and lies in columns of scalars.
struct State { uint count; float2 weights; };
// CHECK-DAG: @state.0 = internal global i32 3
// CHECK-DAG: @state.1 = internal global [2 x float] [float 1.0{{.*}}, float 2.0
static State state = {3, 1, 2};
// CHECK-DAG: @llvm.global_ctors = appending global {{.*}} @_GLOBAL__sub_I_statics.hlsl
static const uint doubled = 2 * scale;
static const uint squares[3] = {0, 1, 2 * 2};
static const RWBuffer<uint> alias = results;

// A shader initialises all that exports share, as it may reach them through another library.
// CHECK-LABEL: define void @"\01?Generate
// CHECK: @dx.op.cbufferLoadLegacy
// CHECK: store i32 {{.*}}doubled
[shader("raygeneration")] void Generate() {}

// CHECK-LABEL: define float @"\01?Next
// CHECK-NOT: @dx.op.cbufferLoadLegacy
// CHECK: load i32, {{.*}}doubled
// CHECK: store i32 {{.*}}state
export float Next(uint index) { return (state.count += doubled) * state.weights[index]; }

// CONSTANT: define i32 @"\01?Tabled
// CHECK-LABEL: define i32 @"\01?Tabled
// CHECK: load {{.*}}results
// CHECK: add i32 {{.*}}, 4
export uint Tabled() { return alias[0] + squares[2]; }

// CHECK-LABEL: define internal void @_GLOBAL__sub_I_statics.hlsl()
// CHECK-NOT: state
// CHECK: store i32 {{.*}}doubled
// CHECK-NEXT: ret void
