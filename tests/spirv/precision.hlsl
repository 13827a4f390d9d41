// Minimum-precision floats have 32 bits, and `RelaxedPrecision` wherever no value of full precision can tell.

Texture2D<min16float4> image;
SamplerState point_sampler;
cbuffer Constants { min16float tint; float gain; min16int bias; };

// RUN: %hlslc -spirv -T ps_6_0 -E declared %s | FileCheck %s --check-prefix DECLARED
// DECLARED-DAG: OpDecorate %in_var_UV RelaxedPrecision
// DECLARED-DAG: OpDecorate %out_var_SV_Target RelaxedPrecision
// DECLARED-DAG: OpDecorate %image RelaxedPrecision
// DECLARED-DAG: OpMemberDecorate %type_Constants 0 RelaxedPrecision
// DECLARED-DAG: OpMemberDecorate %type_Constants 2 RelaxedPrecision
// RUN: %hlslc -spirv -T ps_6_2 -E declared -enable-16bit-types %s | FileCheck %s --check-prefix NATIVE
// NATIVE-NOT: RelaxedPrecision
min16float4 declared(min16float2 uv : UV) : SV_Target { return image.Sample(point_sampler, uv) * tint + bias; }

// RUN: %hlslc -spirv -T ps_6_0 -E sampled %s | FileCheck %s --check-prefix SAMPLED
// SAMPLED: OpDecorate %image RelaxedPrecision
// SAMPLED: OpDecorate [[TEXEL:%[0-9]+]] RelaxedPrecision
// SAMPLED-NEXT: OpDecorate [[RED:%[0-9]+]] RelaxedPrecision
// SAMPLED-NEXT: OpDecorate [[ROOT:%[0-9]+]] RelaxedPrecision
// SAMPLED-NOT: RelaxedPrecision
// SAMPLED: [[TEXEL]] = OpImageSampleImplicitLod
// SAMPLED: [[ROOT]] = OpExtInst %float {{.*}} Sqrt [[RED]]
float sampled(float2 uv : UV) : SV_Target { return sqrt(image.Sample(point_sampler, uv * 3).x); }

// The same product at two precisions is two instructions, and twice at one precision is one.
// RUN: %hlslc -spirv -T ps_6_0 -E both %s | FileCheck %s --check-prefix BOTH
// BOTH: OpDecorate [[NARROW:%[0-9]+]] RelaxedPrecision
// BOTH-NOT: RelaxedPrecision
// BOTH: [[NARROW]] = OpFMul
// BOTH-NEXT: [[WIDE:%[0-9]+]] = OpFMul
// BOTH-NEXT: OpCompositeConstruct %v3float [[NARROW]] [[NARROW]] [[WIDE]]
float3 both(float2 v : V) : SV_Target {
    min16float2 narrow = (min16float2)v;
    return float3(narrow.x * narrow.y, narrow.x * narrow.y, v.x * v.y);
}

// The two factors become one, which applies to a value that may be too large to be relaxed.
// RUN: %hlslc -spirv -T ps_6_0 -E scaled %s | FileCheck %s --check-prefix SCALED
// SCALED-NOT: RelaxedPrecision
float scaled(float large : V) : SV_Target { return (min16float)(large * 0.001) * (min16float)3; }

// RUN: %hlslc -spirv -T ps_6_0 -E summed %s | FileCheck %s --check-prefix SUMMED
// SUMMED: OpDecorate [[TOTAL:%[0-9]+]] RelaxedPrecision
// SUMMED-NEXT: OpDecorate [[NEXT:%[0-9]+]] RelaxedPrecision
// SUMMED: [[TOTAL]] = OpPhi %float %float_0 {{%[0-9]+}} [[NEXT]]
// SUMMED: [[NEXT]] = OpFAdd
float summed(float step : V, uint count : N) : SV_Target {
    min16float total = 0;
    for (uint i = 0; i < count; i++) total += (min16float)step;
    return total;
}

// RUN: %hlslc -spirv -T ps_6_0 -E labelled %s | FileCheck %s --check-prefix LABELLED
// LABELLED: OpSwitch {{%[0-9]+}} {{%[0-9]+}} -1 {{%[0-9]+}} -2
float labelled() : SV_Target {
    switch (bias) {
    case -1: return gain;
    case -2: return sqrt(gain);
    default: return 0;
    }
}

// Operators on constants compute in 32 bits, as the code does.
// RUN: %hlslc -spirv -T ps_6_0 -E folded %s | FileCheck %s --check-prefix FOLDED
// FOLDED-DAG: OpConstant {{.*}} 4294967294
// FOLDED-DAG: OpConstant {{.*}} 90000
static const min16uint kSide = 300, kArea = kSide * kSide, kCount = kSide / (min16uint)100;
uint2 folded() : SV_Target {
    uint values[kCount] = { ~(min16uint)1, kArea, 0 };
    return uint2(values[0], values[1]);
}
