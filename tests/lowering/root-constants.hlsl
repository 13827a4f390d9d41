// A buffer without arrays may be in the root signature, so a copy of its members is not read at a variable address.
// RUN: %hlslc -T vs_6_0 -E members %s | FileCheck %s --check-prefix=COPY
// RUN: %hlslc -T vs_6_0 -E fields %s | FileCheck %s --check-prefix=COPY
// RUN: %hlslc -T vs_6_0 -E elements %s | FileCheck %s --check-prefix=SOURCE

// COPY: alloca [3 x float]
// COPY-NOT: cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{[0-9]+}}, i32 %

// SOURCE-NOT: alloca
// SOURCE: cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %{{[0-9]+}}, i32 %

struct Triangle { float4 a, b, c; };
struct Strip { float4 corners[3]; };
cbuffer Members { float4 a, b, c; };
ConstantBuffer<Triangle> shape;
ConstantBuffer<Strip> strip;

float4 members(uint i : SV_VertexID) : SV_Position {
    float4 corners[3] = { a, b, c };
    return corners[i];
}

float4 fields(uint i : SV_VertexID) : SV_Position {
    float4 corners[3] = { shape.a, shape.b, shape.c };
    return corners[i];
}

float4 elements(uint i : SV_VertexID) : SV_Position {
    Strip copy = strip;
    return copy.corners[i];
}
