// RUN: %hlslc -T ps_6_0 -E main -flegacy-resource-reservation %s | FileCheck %s --check-prefix=LEGACY
// RUN: %hlslc -T ps_6_3 -E main -auto-binding-space 3 %s | FileCheck %s --check-prefix=SPACE

// LEGACY: used {{.*}} t1 1
// SPACE: $Globals {{.*}} cb0 1
// SPACE: used {{.*}} t0,space3 1
Buffer<float> unused : register(t0);
Buffer<float> used;
float scale;

float main() : SV_Target { return used[0] * scale; }
