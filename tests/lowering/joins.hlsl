// RUN: %hlslc -T ps_6_0 -E nested %s | FileCheck %s --check-prefix=NESTED
// RUN: %hlslc -T ps_6_0 -E equal %s | FileCheck %s --check-prefix=EQUAL

Texture2D<float> image;

// NESTED-NOT: phi
// NESTED: phi float {{.*}} ], {{.*}} ], {{.*}} ]
// NESTED-NOT: phi
float nested(uint2 at : AT) : SV_Target {
  float result = 7;
  if (at.x > 1) {
    result = image[at];
    if (result > 0) result = image[at * 2];
  }
  return result;
}

// EQUAL: [[GREY:%[0-9]+]] = phi float
// EQUAL-NOT: phi
// EQUAL-COUNT-3: storeOutput.f32({{.*}}, float [[GREY]])
float3 equal(uint2 at : AT) : SV_Target {
  float3 colour = 0.5;
  if (at.x > 1) colour = image[at];
  return colour;
}
