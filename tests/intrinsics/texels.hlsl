// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

Texture2D<float> image;
Texture2DMS<float> samples;
RWTexture2D<float2> pairs;
RWBuffer<uint64_t> wide;
RWBuffer<float> results;

[numthreads(1, 1, 1)]
void main() {
  // CHECK: @dx.op.textureLoad.f32({{.*}}, i32 3, i32 1, i32 2, i32 undef, i32 -4, i32 5, i32 undef)
  results[0] = image.Load(int3(1, 2, 3), int2(-4, 5));
  // CHECK: @dx.op.textureLoad.f32({{.*}}, i32 6, i32 7, i32 8, i32 undef, i32 undef,
  results[1] = image.mips[6][uint2(7, 8)];
  // CHECK: @dx.op.textureLoad.f32({{.*}}, i32 2, i32 9, i32 10, i32 undef, i32 undef,
  results[2] = samples.sample[2][uint2(9, 10)];

  // Writing one component keeps the other.
  // CHECK: [[OLD:%[0-9]+]] = call {{.*}} @dx.op.textureLoad.f32({{.*}}, i32 undef, i32 1, i32 1,
  // CHECK: [[X:%[0-9]+]] = extractvalue %dx.types.ResRet.f32 [[OLD]], 0
  // CHECK: @dx.op.textureStore.f32({{.*}}, float [[X]], float 5.000000e+00, float [[X]], float [[X]], i8 15)
  pairs[uint2(1, 1)].y = 5;

  // CHECK: @dx.op.bufferStore.i32({{.*}}, i32 2, i32 1, i32 2, i32 1, i8 15)
  wide[0] = 0x100000002ull;

  // CHECK: [[SIZES:%[0-9]+]] = call {{.*}} @dx.op.getDimensions({{.*}}, i32 2)
  // CHECK: extractvalue %dx.types.Dimensions [[SIZES]], 3
  float width, height, levels;
  image.GetDimensions(2, width, height, levels);
  results[3] = levels;
}
