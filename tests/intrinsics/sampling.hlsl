// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s

Texture2D<float> image;
Texture2DArray<float> layers;
TextureCube<float> sky;
SamplerState filter;
SamplerComparisonState shadow;
RWBuffer<float> results;

void main() {
  // CHECK: @dx.op.sample.f32({{.*}}float 1.000000e+00, float 2.000000e+00, float undef, float undef, i32 0, i32 0, i32 undef, float undef)
  results[0] = image.Sample(filter, float2(1, 2));
  // A cube has no offset, so its third argument is the clamp.
  // CHECK: @dx.op.sample.f32({{.*}}float 3.000000e+00, float undef, i32 undef, i32 undef, i32 undef, float 4.000000e+00)
  results[1] = sky.Sample(filter, float3(1, 2, 3), 4);
  // CHECK: @dx.op.sampleBias.f32({{.*}}i32 -1, i32 2, i32 undef, float -1.600000e+01, float undef)
  results[2] = image.SampleBias(filter, 0, -20, int2(-1, 2));
  // CHECK: @dx.op.sampleGrad.f32({{.*}}i32 undef, float 4.000000e+00, float 4.000000e+00, float undef, float 5.000000e+00, float 5.000000e+00, float undef, float undef)
  results[3] = layers.SampleGrad(filter, 3, 4, 5);
  // CHECK: @dx.op.sampleCmpLevelZero.f32({{.*}}i32 undef, float 5.000000e-01)
  results[4] = image.SampleCmpLevelZero(shadow, 0, 0.5);
  // CHECK: [[THIRD:%[0-9]+]] = call {{.*}} @dx.op.textureGather.f32({{.*}}i32 3, i32 3, i32 1)
  // CHECK: extractvalue %dx.types.ResRet.f32 [[THIRD]], 2
  results[5] = image.GatherGreen(filter, 0, 1, 2, 3, 4).z;

  // CHECK: [[LEVEL:%[0-9]+]] = call {{.*}} @dx.op.sampleLevel.f32
  // CHECK: [[STATUS:%[0-9]+]] = extractvalue %dx.types.ResRet.f32 [[LEVEL]], 4
  // CHECK: @dx.op.checkAccessFullyMapped.i32(i32 71, i32 [[STATUS]])
  uint status;
  results[6] = image.SampleLevel(filter, 0, 2, 0, status);
  results[7] = CheckAccessFullyMapped(status);
}
