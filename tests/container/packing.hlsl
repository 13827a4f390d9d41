// Elements share a register only if they agree on interpolation; system values lie to the right of others.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --check-prefix=STABLE
// RUN: %hlslc -T ps_6_0 -pack-optimized %s | FileCheck %s --check-prefix=OPTIMIZED

// STABLE:      ; A                        0   x           0
// STABLE-NEXT: ; C                        0    yz         0
// STABLE-NEXT: ; C                        1    yz         1
// STABLE-NEXT: ; SV_ClipDistance          0   x           2
// STABLE-NEXT: ; SV_CullDistance          0    y          2
// STABLE-NEXT: ; B                        0   x           3
// STABLE-NEXT: ; SV_PrimitiveID           0    y          3
// STABLE-NEXT: ; SV_Position              0   xyzw        4

// OPTIMIZED:      ; SV_Position              0   xyzw        0
// OPTIMIZED-NEXT: ; B                        0   x           1
// OPTIMIZED-NEXT: ; SV_PrimitiveID           0    y          1
// OPTIMIZED-NEXT: ; A                        0     z         2
// OPTIMIZED-NEXT: ; C                        0   xy          2
// OPTIMIZED-NEXT: ; C                        1   xy          3
// OPTIMIZED-NEXT: ; SV_ClipDistance          0     z         3
// OPTIMIZED-NEXT: ; SV_CullDistance          0      w        3

float main(float a : A, float2 c[2] : C, float clipped : SV_ClipDistance, uint b : B, float culled : SV_CullDistance,
           uint primitive : SV_PrimitiveID, float4 position : SV_Position) : SV_Target {
    return a;
}
