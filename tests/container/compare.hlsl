// RUN: %hlslc -T ps_6_6 %s -Fo %t.a && %hlslc -T ps_6_6 %s -Od -Fo %t.b
// RUN: %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=SAME
// RUN: %hlslc -T ps_6_6 %s -DSWAPPED -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=VALUE
// RUN: %hlslc -T ps_6_6 %s -DMOVED -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=INTERFACE
// RUN: %hlslc -T ps_6_6 %s -DMODE=nointerpolation -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=MODE
// RUN: not %hlslc --compare %t.a %s 2>&1 | FileCheck %s --check-prefix=SOURCE
// RUN: not %hlslc --compare %t.a 2>&1 | FileCheck %s --check-prefix=ONE

// SAME: same{{.}}{{[1-9][0-9]+}} values
// VALUE: different{{.}}SV_TARGET0
// INTERFACE: different{{.}}BoundResources.Settings.BindPoint is 3, not 0
// MODE: different{{.}}Interpolation.X0 is "Constant", not "Linear"
// SOURCE: compare.hlsl: error: at byte 0: not a DXIL container
// ONE: --compare takes two

#ifdef MOVED
#define PLACE b3
#else
#define PLACE b0
#endif
cbuffer Settings : register(PLACE) { float gain; uint rounds; };

#ifndef MODE
#define MODE
#endif

float main(MODE float x : X) : SV_Target {
  // The count shares its row with a float, and must still be drawn as an integer.
  x *= gain;
  for (uint round = 0; round < rounds; round++) x = frac(x + 0.25);
#ifdef SWAPPED
  return gain - x;
#else
  return x - gain;
#endif
}
