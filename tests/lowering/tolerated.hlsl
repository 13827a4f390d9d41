// What is an error only if the code survives, or is undefined only if it runs.
// RUN: %hlslc -T ps_6_0 -E legacy %s | FileCheck %s --check-prefix=LEGACY
// RUN: not %hlslc -T ps_6_0 -E legacy -DDEBUG=true %s 2>&1 | FileCheck %s --check-prefix=KEPT
// RUN: %hlslc -T ps_6_0 -E pastTheEnd %s | FileCheck %s --check-prefix=END
// RUN: %hlslc -T ms_6_5 -E component %s | FileCheck %s --check-prefix=MESH

#ifndef DEBUG
#define DEBUG false
#endif
sampler old;

void check(bool isOn, float value) {
  // KEPT: :[[@LINE+1]]:{{[0-9]+}}: error: 'abort' is not available in shader model 6
  if (isOn && value < 0) abort();
  if (isOn) printf("%f", value);
}

// LEGACY: @dx.op.storeOutput.f32({{.*}}, float 2.0
float legacy(float2 uv : UV) : SV_Target {
  check(DEBUG, uv.x);
  // KEPT: :[[@LINE+1]]:{{[0-9]+}}: error: 'tex2D' is not available in shader model 6
  return DEBUG ? tex2D(old, uv).x : 2;
}

Buffer<float> tables[2] : register(t4);
// END-NOT: @dx.op.createHandle({{.*}}, i32 6, i1
// END: @dx.op.storeOutput
float pastTheEnd(uint count : COUNT) : SV_Target {
  float sum = count > 9 ? tables[2][0] : 0;
  [unroll] for (uint index = 0; index < 3; index++)
    if (index < count) sum += tables[index][index];
  return sum;
}

struct Vertex { float4 position : SV_Position; float2 uv : UV; };
// MESH: icmp eq i32 [[AXIS:%[0-9]+]], 0
// MESH: @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 0, float 5.0{{.*}}, i32 2)
// MESH: icmp eq i32 [[AXIS]], 1
// MESH: @dx.op.storeVertexOutput.f32(i32 171, i32 1, i32 0, i8 1, float 5.0{{.*}}, i32 2)
[numthreads(1, 1, 1)] [outputtopology("triangle")]
void component(uint axis : SV_GroupID, out vertices Vertex corners[3]) {
  SetMeshOutputCounts(3, 0);
  corners[2].position = 0;
  corners[2].uv[axis] = 5;
}
