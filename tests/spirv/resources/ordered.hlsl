// RUN: %hlslc -T ps_6_6 -spirv %s | FileCheck %s

RasterizerOrderedTexture2D<float> layers;
Texture2D<float> weights;

// Every invocation takes the lock once, and only for the statements that need it.
// CHECK: OpExecutionMode {{.*}} SampleInterlockOrderedEXT
// CHECK: OpImageFetch
// CHECK: OpBeginInvocationInterlockEXT
// CHECK: OpLoopMerge
// CHECK-NOT: InvocationInterlock
// CHECK: OpImageWrite
// CHECK: OpEndInvocationInterlockEXT
// CHECK-NOT: InvocationInterlock
// CHECK: OpImageFetch
float main(uint2 pixel : PIXEL, uint count : SV_SampleIndex) : SV_Target {
    float weight = weights[pixel];
    for (uint index = 0; index < count; index++)
        layers[pixel + index] += weight;
    return weights[pixel * 2];
}
