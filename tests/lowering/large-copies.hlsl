// RUN: %hlslc -T ps_6_0 -E method %s | FileCheck %s --check-prefix=SHARED
// RUN: %hlslc -T ps_6_0 -E gathered %s | FileCheck %s --check-prefix=GATHERED
// RUN: %hlslc -T ps_6_0 -E overwritten %s | FileCheck %s --check-prefix=OVERWRITTEN

struct Table;
void put(inout Table table, uint at);
struct Table {
  float cells[100];
  void fill(uint count) { for (uint i = 0; i < count; i++) put(this, i); }
};
void put(inout Table table, uint at) { table.cells[at] = at; }

// SHARED: alloca [100 x float]
// SHARED-NOT: alloca
// SHARED: store float
// SHARED-NOT: store float
float method(uint count : COUNT) : SV_Target {
  Table built;
  built.fill(count);
  Table kept = built;
  return kept.cells[count / 2];
}

// OVERWRITTEN: storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float 1.000000e+00)
float overwritten() : SV_Target {
  Table built = (Table)1;
  Table kept = built;
  built.cells[3] = 2;
  return kept.cells[3];
}

cbuffer Lights { float4 ambient; float4 rows[6]; };
static const struct { float4 pairs[3][2]; } view = { rows };

// GATHERED-NOT: alloca
// GATHERED: [[TWICE:%[0-9]+]] = shl i32 %{{.*}}, 1
// GATHERED: [[ROW:%[0-9]+]] = add i32 [[TWICE]], 2
// GATHERED: cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 [[ROW]])
float gathered(uint i : INDEX) : SV_Target { return view.pairs[i][1].y; }
