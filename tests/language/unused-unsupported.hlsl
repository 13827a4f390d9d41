// RUN: %hlslc -T ps_6_6 -E plain %s | FileCheck %s
// RUN: not %hlslc -T ps_6_6 -E legacy %s 2>&1 | FileCheck %s --check-prefix REACHED

// What cannot be compiled for the target is an error only in a function that the entry point reaches.

sampler image;

// REACHED: :[[@LINE+1]]:{{[0-9]+}}: error: 'tex2D'
float4 fetch(float2 position) { return tex2D(image, position); }

float4 legacy(float2 position : P) : SV_Target { return fetch(position); }

// CHECK: storeOutput{{.*}}float 2.500000e+00
float plain() : SV_Target { return 2.5; }
