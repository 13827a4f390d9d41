// Resources of one name are one resource.
// RUN: %hlslc -T lib_6_6 %s -DMAIN -Fo %t.main
// RUN: %hlslc -T lib_6_6 %s -DMORE -Fo %t.a && %hlslc -link "%t.main;%t.a" -T ps_6_6 | FileCheck %s

// One library gives the register, and the other's $Globals has a further member. Namesakes in namespaces stay apart.
// CHECK: float gain; ; Offset: 0
// CHECK: float extra; ; Offset: 4
// CHECK-DAG: image texture f32 2d T{{.}} t5 1
// CHECK-DAG: table texture f32 buf T{{.}} t0 1
// CHECK-DAG: table texture f32 buf T{{.}} t1 1

// RUN: %hlslc -T lib_6_6 %s -DSLOT=t6 -Fo %t.b && not %hlslc -link "%t.main;%t.b" -T ps_6_6 2>&1 | FileCheck %s --check-prefix SLOT
// SLOT: error: '{{.*}}.main' and '{{.*}}.b' disagree on the register of the resource 'image' [resource-conflict]
// RUN: %hlslc -T lib_6_6 %s -DTEXEL=int -Fo %t.c && not %hlslc -link "%t.main;%t.c" -T ps_6_6 2>&1 | FileCheck %s --check-prefix TYPE
// TYPE: disagree on the type of the resource 'image'
// RUN: %hlslc -T lib_6_6 %s -Dgain=bias -Fo %t.d && not %hlslc -link "%t.main;%t.d" -T ps_6_6 2>&1 | FileCheck %s --check-prefix MEMBERS
// MEMBERS: disagree on the members of the resource '$Globals'
// RUN: %hlslc -T lib_6_6 %s -Dimage=other -DSLOT=t5 -Fo %t.e && not %hlslc -link "%t.main;%t.e" -T ps_6_6 2>&1 | FileCheck %s --check-prefix OVERLAP
// OVERLAP: error: resource other at register 5 overlaps with resource image
// RUN: %hlslc -T lib_6_6 %s -DTEXEL=min16float -Dimage=other -Fo %t.f && not %hlslc -link "%t.main;%t.f" -T ps_6_6 -enable-16bit-types 2>&1 | FileCheck %s --check-prefix HALF
// HALF: error: '{{.*}}.f' uses minimum precision, so it cannot be linked with -enable-16bit-types

#ifndef TEXEL
#define TEXEL float
#endif
#ifdef MAIN
#define SLOT t5
#endif
#ifdef SLOT
Texture2D<TEXEL> image : register(SLOT);
#else
Texture2D<TEXEL> image;
#endif
float gain;
#ifdef MORE
float extra;
#else
static const float extra = 1;
#endif

#ifdef MAIN
namespace near { Buffer<float> table; }
float fetch();
[shader("pixel")] float main() : SV_Target { return fetch() + image[uint2(1, 1)] * gain + near::table[0]; }
#else
namespace far { Buffer<float> table; }
export float fetch() { return image[uint2(0, 0)] * gain * extra + far::table[0]; }
#endif
