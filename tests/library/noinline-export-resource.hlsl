// RUN: not %hlslc -T lib_6_3 %s 2>&1 | FileCheck %s

// The call is lowered before the export is refused, and must not lose an argument on the way.
Texture2D<float> first;
// CHECK: :[[@LINE+1]]:{{.*}} [object-across-libraries]
[noinline] export float Fetch(Texture2D<float> image, int x) { return image[x.xx]; }
[shader("pixel")] float Shade(int x : X) : SV_Target { return Fetch(first, x); }
