// RUN: %hlslc -T ps_6_6 -spirv %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s
// RUN: %hlslc -T ps_6_6 -spirv -fspv-flatten-resource-arrays %s -Fo %t.spv && %hlslc --reflect %t.spv --text \
// RUN:   | FileCheck %s --check-prefix=FLAT
// RUN: %hlslc -T ps_6_6 -spirv -fspv-flatten-resource-arrays %s | FileCheck %s --check-prefix=CODE

struct Material { Texture2D albedo; SamplerState filters[2]; };
Material materials[2];
Texture2D layers[2];
Texture2D after;

float4 main(uint index : INDEX) : SV_Target {
    return materials[1].albedo.Sample(materials[1].filters[index], 0) + layers[index][0..xx] + after[0..xx];
}

// CHECK: materials[1].albedo texture 3 0 1
// CHECK-NEXT: materials[1].filters sampler 4 0 2
// CHECK-NEXT: layers texture 6 0 2
// CHECK-NEXT: after texture 8 0 1

// FLAT: layers[0] texture 6 0 1
// FLAT-NEXT: layers[1] texture 7 0 1

// CODE: OpBranchConditional
// CODE-DAG: OpLoad {{.*}} %layers_0_
// CODE-DAG: OpLoad {{.*}} %layers_1_
// CODE: OpPhi
