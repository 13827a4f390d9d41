// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// CHECK: %struct.Packed = type { i32 }
struct Packed { uint low : 3; int high : 5; };

int main(int i : I) : SV_Target {
    Packed packed = (Packed)0;
    // CHECK: and i32 %{{.*}}, -249
    packed.high = i;
    // CHECK: [[RAISED:%.*]] = shl i32 %{{.*}}, 24
    // CHECK: ashr i32 [[RAISED]], 27
    return packed.high;
}
