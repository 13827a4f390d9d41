// RUN: %hlslc -T ps_6_6 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_6 -DPATCH %s 2>&1 | FileCheck %s --check-prefix=PATCH

// CHECK: float before; ; Offset: 0
// CHECK: float after; ; Offset: 8
cbuffer Frame { float before; groupshared float shared_; static groupshared float own; float after; }

// CHECK: nearest sampler {{.*}} s7,space2
// CHECK: albedo texture {{.*}} t4
Texture2D albedo : register(s4);
SamplerState nearest : register(t7, space2);

struct Layer { float2 uv; float none[0]; };
float4 main(Layer layers[2] : LAYER, uint index : INDEX) : SV_Target {
  return albedo.Sample(nearest, layers[index].uv) * (before + after) + (index > 9 ? layers[index].none[index] : 0);
}

#ifdef PATCH
// PATCH: :[[@LINE+1]]:{{[0-9]+}}: error: a patch or stream must always be the same parameter
export float2 First() { InputPatch<Layer, 3> patch; return patch[0].uv; }
#endif
