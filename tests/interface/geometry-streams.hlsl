// RUN: %hlslc -T gs_6_0 -E main %s | FileCheck %s

struct Vertex { float value : VALUE; };
struct Tag { uint id : ID; };

void emit(inout PointStream<Tag> stream, uint id) {
  Tag tag = {id};
  stream.Append(tag);
}

// CHECK: [[VALUE:%[^ ]+]] = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 2)
// CHECK: @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float [[VALUE]])
// CHECK: @dx.op.emitStream(i32 97, i8 0)
// CHECK: @dx.op.cutStream(i32 98, i8 0)
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 1, i32 0, i8 0,
// CHECK: @dx.op.emitStream(i32 97, i8 1)
// CHECK: !{i32 3, i32 5, i32 3, i32 1, i32 2}
[maxvertexcount(5)] [instance(2)]
void main(triangle Vertex corners[3], uint id : SV_PrimitiveID, inout PointStream<Vertex> points,
          inout PointStream<Tag> tags) {
  points.Append(corners[2]);
  points.RestartStrip();
  emit(tags, id);
}
