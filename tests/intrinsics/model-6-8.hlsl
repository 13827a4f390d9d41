// RUN: %hlslc -T cs_6_8 -E main %s | FileCheck %s
// RUN: not %hlslc -T cs_6_7 -E main %s 2>&1 | FileCheck %s --check-prefix=EARLIER
// RUN: not %hlslc -T cs_6_8 -E varying %s 2>&1 | FileCheck %s --check-prefix=VARYING
// RUN: %hlslc -T vs_6_8 -E vertex %s | FileCheck %s --check-prefix=VERTEX

// EARLIER: error: {{.*}}shader model 6.8
// CHECK: SampleCmp with gradient or bias

Texture2D<float> shadows;
SamplerComparisonState comparer;
RWBuffer<float> results;

[WaveSize(16, 64, 32)]
[numthreads(4, 1, 1)]
void main() {
  // The bias is limited to what hardware takes.
  // CHECK: @dx.op.sampleCmpBias.f32({{.*}}, i32 undef, float 5.000000e-01, float -1.600000e+01, float 3.000000e+00)
  results[0] = shadows.SampleCmpBias(comparer, 0, 0.5, -20, 0, 3);

  // CHECK: @dx.op.sampleCmpGrad.f32({{.*}}, i32 undef, float 5.000000e-01, float 1.000000e+00, float 2.000000e+00,
  // CHECK-SAME: float undef, float 3.000000e+00, float 4.000000e+00, float undef, float undef)
  results[1] = shadows.SampleCmpGrad(comparer, 0, 0.5, float2(1, 2), float2(3, 4));

  // CHECK: @dx.op.calculateLOD.f32({{.*}}, i1 true)
  results[2] = shadows.CalculateLevelOfDetail(comparer, 0);

  // CHECK: @dx.op.barrierByMemoryType(i32 244, i32 1, i32 3)
  // CHECK: @dx.op.barrierByMemoryHandle(i32 245, %dx.types.Handle %{{[0-9]+}}, i32 4)
  Barrier(UAV_MEMORY, GROUP_SYNC | GROUP_SCOPE);
  Barrier(results, DEVICE_SCOPE);
}

// CHECK: !{i32 16, i32 64, i32 32}

[numthreads(4, 1, 1)]
void varying(uint flags : SV_GroupIndex) {
  // VARYING: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}constant
  Barrier(UAV_MEMORY, flags);
}

// VERTEX-DAG: @dx.op.startVertexLocation.i32
// VERTEX-DAG: @dx.op.startInstanceLocation.i32
float4 vertex(int first : SV_StartVertexLocation, uint instance : SV_StartInstanceLocation) : SV_Position {
  return float4(first, instance, 0, 1);
}
