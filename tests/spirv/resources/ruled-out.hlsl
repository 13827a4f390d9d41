// What takes a free binding, and in which order. The numbers are DXC's.

RWStructuredBuffer<int> first, second;
cbuffer OnlyStatics { static const bool kDebug = false; };
Texture2D<float> image;

void count_first() { first.IncrementCounter(); }

// A constant condition rules a counter out, also in a function that only such code calls.
// RUN: %hlslc -spirv -T ps_6_0 -E skipped %s | FileCheck %s --check-prefix SKIPPED
// SKIPPED-DAG: OpDecorate %image Binding 3
// SKIPPED-DAG: OpDecorate %counter_var_second Binding 4
float skipped(uint index : INDEX) : SV_Target {
    const int level = 0;
    if (kDebug) count_first();
    if (level > 0 && index) first.IncrementCounter();
    return image[index.xx] + (kDebug ? first.IncrementCounter() : second.IncrementCounter());
}

// RUN: %hlslc -spirv -T ps_6_0 -E stepped %s | FileCheck %s --check-prefix STEPPED
// STEPPED-DAG: OpDecorate %counter_var_second Binding 4
// STEPPED-DAG: OpDecorate %counter_var_first Binding 5
void stepped(uint count : COUNT) {
    for (uint i = 0; i < count; i++, first.IncrementCounter()) second.IncrementCounter();
}

// RUN: %hlslc -spirv -T ps_6_1 -E flat %s | FileCheck %s --check-prefix FLAT --implicit-check-not Barycentric
// FLAT: OpDecorate %in_var_COLOR Flat
float4 flat(nointerpolation float4 color : COLOR) : SV_Target {
    if (kDebug) return GetAttributeAtVertex(color, 1);
    return color;
}

// The counters of an array take one binding, though a struct of resources makes the array take two.
// RUN: %hlslc -spirv -T ps_6_0 -E spread -DSPREAD %s | FileCheck %s --check-prefix SPREAD
// SPREAD-DAG: OpDecorate %counter_var_queues Binding 7
// SPREAD-DAG: OpDecorate %last Binding 8
#ifdef SPREAD
struct Material { Texture2D<float> albedo; } material;
AppendStructuredBuffer<float> queues[2];
Texture2D<float> last;
void spread(uint2 pixel : PIXEL) { queues[1].Append(material.albedo[pixel] + last[pixel]); }
#endif
