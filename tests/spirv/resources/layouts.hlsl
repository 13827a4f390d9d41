// RUN: %hlslc -T ps_6_6 -spirv %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=RELAXED
// RUN: %hlslc -T ps_6_6 -spirv -fvk-use-gl-layout %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=GL
// RUN: %hlslc -T ps_6_6 -spirv -fvk-use-dx-layout %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=DX
// RUN: %hlslc -T ps_6_6 -spirv -fvk-use-scalar-layout %s -Fo %t.spv && %hlslc --reflect %t.spv --text | FileCheck %s --check-prefix=SCALAR

struct Pair { float2 both; };
struct Light {
    float power;
    float3 direction;
    Pair pair;
    float2x3 frame;
    int counts[2];
    bool is_on;
    float1x2 row;
};
ConstantBuffer<Light> sun;
StructuredBuffer<Light> lamps;

float4 main() : SV_Target { return sun.power + lamps[0].power; }

// RELAXED-LABEL: cbuffer sun: 128 bytes
// RELAXED: 4 12 float3 direction
// RELAXED: 16 8 Pair pair
// RELAXED: 32 40 float2x3 frame
// RELAXED: 80 20 int counts[2]
// RELAXED: 112 4 uint is_on
// RELAXED: 116 8 float2 row
// RELAXED-LABEL: structured buffer lamps: 80 bytes
// RELAXED: 24 24 float2x3 frame
// RELAXED: 48 8 int counts[2]
// RELAXED: 64 8 float2 row

// GL-LABEL: cbuffer sun: 144 bytes
// GL: 16 12 float3 direction
// GL: 136 8 float2 row
// GL-LABEL: structured buffer lamps: 96 bytes
// GL: 16 12 float3 direction
// GL: 80 8 float2 row

// DX-LABEL: cbuffer sun: 144 bytes
// DX: 32 40 float2x3 frame
// DX: 100 4 uint is_on
// DX: 112 20 float row[2]
// DX-LABEL: structured buffer lamps: 68 bytes

// SCALAR-LABEL: cbuffer sun: 80 bytes
// SCALAR: 24 24 float2x3 frame
// SCALAR: 60 8 float2 row
// SCALAR-LABEL: structured buffer lamps: 68 bytes
