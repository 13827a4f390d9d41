// RUN: %hlslc -T ps_6_0 -E fast %s | FileCheck %s --check-prefix=FAST
// RUN: %hlslc -T ps_6_0 -E exact -DEXACT %s | FileCheck %s --check-prefix=ORDERED
// RUN: %hlslc -T ps_6_2 -E halves -enable-16bit-types %s | FileCheck %s --check-prefix=ORDERED
// RUN: %hlslc -T ps_6_0 -E tiny %s | FileCheck %s --check-prefix=ORDERED

// FAST-COUNT-4: fmul
// FAST-NOT: fmul
float3 fast(float3 colour : COLOUR, float a : A, float b : B) : SV_Target { return colour * a * b; }

// ORDERED-COUNT-6: fmul
#ifdef EXACT
float3 exact(float3 colour : COLOUR, float a : A, float b : B) : SV_Target {
  precise float3 product = colour * a * b;
  return product;
}
#endif

half3 halves(half3 colour : COLOUR, half a : A, half b : B) : SV_Target { return colour * a * b; }

float3 tiny(float3 colour : COLOUR) : SV_Target { return colour * 1e-30f * 1e-30f; }
