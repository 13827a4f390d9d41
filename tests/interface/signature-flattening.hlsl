// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// An outer semantic numbers every row under it in the order of memory. The innermost interpolation mode wins.

struct Layer { float weight; centroid float2x3 frame; };

// CHECK-DAG: !"LAYER", i8 9, i8 0, [[WEIGHTS:![0-9]+]], i8 4, i32 2, i8 1,
// CHECK-DAG: [[WEIGHTS]] = !{i32 1, i32 5}
// CHECK-DAG: !"LAYER", i8 9, i8 0, [[FRAMES:![0-9]+]], i8 3, i32 6, i8 2,
// CHECK-DAG: [[FRAMES]] = !{i32 2, i32 3, i32 4, i32 6, i32 7, i32 8}
// CHECK-DAG: !"SV_Position", i8 9, i8 3, {{![0-9]+}}, i8 7, i32 1, i8 4,
// CHECK-DAG: !"SV_IsFrontFace", i8 5, i8 13, {{![0-9]+}}, i8 1, i32 1, i8 1,
// CHECK-DAG: @dx.op.loadInput.f32(i32 4, i32 1, i32 5, i8 1, i32 undef)
float main(noperspective Layer layers[2] : LAYER1, sample float4 position : sv_position, bool isFront : SV_IsFrontFace)
    : SV_Target {
  return layers[1].frame[1][2];
}
