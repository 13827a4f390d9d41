// A long chain of exports is cut by calls, so that the library grows with its source. A shader still inlines all of it.
// RUN: %hlslc -T lib_6_6 %s -Fo %t.lib -Fc %t.ll && FileCheck %s --input-file %t.ll
// RUN: %hlslc -link %t.lib -T ps_6_6 -E main | FileCheck %s --check-prefix SHADER

// Linking cuts a chain in the same place.
// RUN: %hlslc -T lib_6_6 -DODD=DECLARE %s -Fo %t.even
// RUN: %hlslc -T lib_6_6 -DEVEN=DECLARE %s -Fo %t.odd
// RUN: %hlslc -link "%t.even;%t.odd" -T lib_6_6 | FileCheck %s

// CHECK: call float @"\01?f00000@@YAMM@Z"
// SHADER-COUNT-33: Sin(value)
// SHADER-NOT: Sin(value)

#define DEFINE(name, below) export float name(float x) { return sin(below(x)); }
#define DECLARE(name, below) float name(float x);
#ifndef EVEN
#define EVEN DEFINE
#endif
#ifndef ODD
#define ODD DEFINE
#define HAS_MAIN
#endif

#define TWO(name, below) ODD(name##1, below) EVEN(name##0, name##1)
#define FOUR(name, below) TWO(name##1, below) TWO(name##0, name##10)
#define EIGHT(name, below) FOUR(name##1, below) FOUR(name##0, name##100)
#define SIXTEEN(name, below) EIGHT(name##1, below) EIGHT(name##0, name##1000)
SIXTEEN(f1, cos)
SIXTEEN(f0, f10000)
ODD(top, f00000)

#ifdef HAS_MAIN
[shader("pixel")]
float main(float x : X) : SV_Target { return top(x); }
#endif
