// RUN: %hlslc -T gs_6_0 -E main %s | FileCheck %s
// RUN: not %hlslc -T gs_6_0 -E main -D SWAP %s 2>&1 | FileCheck %s --check-prefix=SWAP

// A loop that passes a stream as `inout` still knows which stream it is, unless it changes that.

struct Vertex { float value : VALUE; };
uint count;

void emit(inout PointStream<Vertex> stream, Vertex vertex) {
  stream.Append(vertex); // SWAP: [[@LINE]]:3: error: {{.*}}[unresolved-parameter]
}

// CHECK: phi i32
// CHECK: @dx.op.emitStream(i32 97, i8 1)
// CHECK: @dx.op.cutStream(i32 98, i8 1)
[maxvertexcount(8)]
void main(point Vertex vertices[1], inout PointStream<Vertex> first, inout PointStream<Vertex> second) {
  PointStream<Vertex> chosen = second;
  for (uint index = 0; index < count; index++) {
    emit(chosen, vertices[0]);
#ifdef SWAP
    chosen = first;
#endif
  }
  chosen.RestartStrip();
}
