// RUN: %hlslc -T ps_6_7 -E main %s | FileCheck %s
// RUN: not %hlslc -T ps_6_6 -E main %s 2>&1 | FileCheck %s --check-prefix=EARLIER

// EARLIER: error: {{.*}}shader model 6.7
// CHECK-DAG: Advanced Texture Ops
// CHECK-DAG: Writeable MSAA Textures

Texture2D<float> shadows;
Texture2D<uint64_t> packed;
SamplerComparisonState comparer;
SamplerState filter;
RWTexture2DMSArray<float, 4> samples;

[WaveOpsIncludeHelperLanes]
float main(nointerpolation int offset : OFFSET) : SV_Target {
  // CHECK: [[OFFSET:%[0-9]+]] = call i32 @dx.op.loadInput.i32
  // CHECK: @dx.op.sampleCmpLevel.f32({{.*}}, i32 [[OFFSET]], i32 1, i32 undef, float 5.000000e-01, float 2.000000e+00)
  float sum = shadows.SampleCmpLevel(comparer, 0, 0.5, 2, int2(offset, 1));

  // CHECK: [[RAW:%[0-9]+]] = call {{.*}} @dx.op.textureGatherRaw.i64({{.*}}, float undef, i32 3, i32 4)
  // CHECK: extractvalue %dx.types.ResRet.i64 [[RAW]], 2
  sum += packed.GatherRaw(filter, 0, int2(3, 4)).z;

  // The third argument is a status, since a writable texture takes no offset.
  // CHECK: @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %{{[0-9]+}}, i32 2, i32 5, i32 6, i32 7, i32 undef, i32 undef,
  // CHECK: @dx.op.checkAccessFullyMapped
  uint status;
  sum += samples.Load(int3(5, 6, 7), 2, status);

  // CHECK: @dx.op.textureStoreSample.f32({{.*}}, i32 1, i32 2, i32 0, {{.*}}, i8 15, i32 3)
  samples.sample[3][uint3(1, 2, 0)] = sum;

  // CHECK: @dx.op.quadVote.i1(i32 222, i1 %{{[0-9]+}}, i8 1)
  return QuadAll(CheckAccessFullyMapped(status));
}

// CHECK: "waveops-include-helper-lanes"
