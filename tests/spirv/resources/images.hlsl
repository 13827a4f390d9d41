// RUN: %hlslc -T ps_6_7 -spirv %s | FileCheck %s
// RUN: not %hlslc -T ps_6_7 -spirv -D OFFSET=offset %s 2>&1 | FileCheck %s --check-prefix=VARIABLE
// RUN: not %hlslc -T ps_6_7 -spirv -D 'FORMAT="r32i"' %s 2>&1 | FileCheck %s --check-prefix=FORMAT

#ifndef OFFSET
#define OFFSET int2(1, 2)
#endif
#ifndef FORMAT
#define FORMAT "rgba8"
#endif

// CHECK-DAG: OpDecorate %before InputAttachmentIndex 2
// CHECK-DAG: OpTypeImage %float 2D 2 0 0 2 Rgba8
// CHECK-DAG: OpTypeImage %uint Buffer 2 0 0 2 R16ui
// CHECK-DAG: OpTypeImage %float SubpassData 2 0 0 2 Unknown
// FORMAT: [[@LINE+1]]:{{.*}} an image of format r32i cannot be read as float
[[vk::image_format(FORMAT)]] RWTexture2D<float4> picture;
RWBuffer<min16uint> narrow;
[[vk::input_attachment_index(2)]] SubpassInput before;
[[vk::combinedImageSampler]] Texture2D color : register(t8);
[[vk::combinedImageSampler]] SamplerState own : register(s8);
Texture2D<float> depth;
SamplerComparisonState comparer;

float4 main(float2 uv : UV, int2 offset : OFFSET_) : SV_Target {
    // CHECK: [[COMBINED:%[0-9]+]] = OpLoad {{.*}} %color
    // CHECK-NOT: OpSampledImage
    // CHECK: OpImageSampleImplicitLod %v4float [[COMBINED]] {{%[0-9]+}} Bias|ConstOffset|MinLod %float_3 {{%[0-9]+}} %float_4
    // VARIABLE: [[@LINE+1]]:{{.*}} this texture offset must be a constant
    float4 sum = color.SampleBias(own, uv, 3, OFFSET, 4);
    // CHECK: OpImageSparseSampleDrefExplicitLod {{.*}} %float_0_5 Lod %float_0
    // CHECK: OpImageSparseTexelsResident
    uint status;
    sum += depth.SampleCmpLevelZero(comparer, uv, 0.5, 0, status);
    sum += CheckAccessFullyMapped(status);
    // CHECK: OpImageGather %v4float {{.*}} %uint_2 ConstOffsets
    sum += color.GatherBlue(own, uv, 1, 2, 3, 4);
    // CHECK: OpImageGather %v4float {{.*}} %uint_0 Offset
    sum += color.Gather(own, uv, offset);
    // CHECK: OpImage {{%}}
    // CHECK: OpImageFetch %v4float {{.*}} Lod %uint_5{{$}}
    sum += color.Load(int3(1, 1, 5), offset);
    // CHECK: OpImageRead
    // CHECK: OpImageWrite
    picture[offset].y = 1;
    return sum + narrow[0] + before.SubpassLoad();
}
