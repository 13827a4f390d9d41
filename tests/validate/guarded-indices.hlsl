// The spare rounds of an unrolled loop may index past an end, under a condition that never holds. DXIL has no such index.
// RUN: %hlslc -T lib_6_6 %s | FileCheck %s --implicit-check-not='i32 5{{$|\)}}'

struct Layers { uint count; float weights[4]; };
struct Corner { float4 position : SV_Position; };

// CHECK: define void @"\01?Fade
[shader("miss")] void Fade(inout Layers layers) {
  [unroll] for (uint layer = 0; layer < 6; layer++)
    if (layer < layers.count)
      layers.weights[layer] *= 0.5;
}

// CHECK: define void @Split
[shader("geometry")] [maxvertexcount(6)]
void Split(triangle Corner corners[3], uint count : SV_PrimitiveID, inout PointStream<Corner> points) {
  [unroll] for (uint corner = 0; corner < 6; corner++)
    if (corner < count)
      points.Append(corners[corner]);
}
