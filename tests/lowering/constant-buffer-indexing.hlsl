// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

cbuffer Constants {
  float4 first;
  struct { float a; float2 b; float4 c; } items[3];  // rows 1 to 6
  column_major float3x2 transform;                   // rows 7 and 8
};

// CHECK: [[TWICE:%[0-9]+]] = shl i32 %{{.*}}, 1
// CHECK: [[ROW:%[0-9]+]] = add i32 [[TWICE]], 1
// CHECK: [[ITEM:%[0-9]+]] = call {{.*}}cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 [[ROW]])
// CHECK: extractvalue {{.*}} [[ITEM]], 2
// CHECK: [[COLUMN:%[0-9]+]] = call {{.*}}cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{.*}}, i32 8)
// CHECK: extractvalue {{.*}} [[COLUMN]], 2
float main(uint i : INDEX) : SV_Target { return items[i].b.y + transform[2].y; }
