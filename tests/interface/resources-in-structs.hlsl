// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// Each element is a resource of its own, and a written register counts through the whole variable.

struct Material {
  Buffer<float> albedo;
  float gloss;
  Buffer<float> detail[2];
};

// CHECK-DAG: materials.0.albedo {{.*}} t4 1
// CHECK-DAG: materials.1.detail.1 {{.*}} t9 1
Material materials[2] : register(t4);

float main() : SV_Target { return materials[0].albedo[0] + materials[1].detail[1][0]; }
