// RUN: %hlslc -T lib_6_3 %s | FileCheck %s

struct Counter { uint value; void reset(); };
struct Shade { float3 color; uint hits; };
RWBuffer<uint> results;

// What is written to a copy of the payload reaches the payload before the shader ends.
// CHECK-LABEL: define void @"\01?skip
// CHECK: store i32 9,
// CHECK: call void @dx.op.ignoreHit
void giveUp(inout Shade first, inout float3 color) { first.hits = 9; IgnoreHit(); }
[shader("anyhit")] void skip(inout Shade shade, BuiltInTriangleIntersectionAttributes hit) { giveUp(shade, shade.color); }

// One instruction gives the address of a component.
// CHECK-LABEL: define void @"\01?tint
// CHECK: getelementptr inbounds %struct.BuiltInTriangleIntersectionAttributes, {{.*}} %hit, i32 0, i32 0, i32 1
// CHECK: getelementptr inbounds %struct.Shade, {{.*}} %shade, i32 0, i32 0, i32 2
[shader("closesthit")] void tint(inout Shade shade, BuiltInTriangleIntersectionAttributes hit) { shade.color.z = hit.barycentrics.y; }

// A method with no body may change its object, in a loop too.
// CHECK-LABEL: define void @"\01?count
// CHECK: call void @"\01?reset
// CHECK: [[VALUE:%[0-9]+]] = load i32
// CHECK: bufferStore.i32({{.*}}, i32 [[VALUE]],
export void count(uint times) {
  Counter counter = { 7 };
  for (uint i = 0; i < times; i++) { counter.reset(); results[i] = counter.value; }
}
