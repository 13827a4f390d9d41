// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// An inner block is listed before the one around it. A resource in a block is listed after the free ones, and keeps the
// register that it asks for.

// CHECK-LABEL: Resource Bindings:
// CHECK: Inner {{.*}} cb0 1
// CHECK-NEXT: Outer {{.*}} cb1 1
// CHECK-NEXT: free {{.*}} t0 1
// CHECK-NEXT: member {{.*}} t3,space1 1
cbuffer Outer {
  float scale;
  Buffer<float> member : register(t3, space1);
  cbuffer Inner { float bias; }
}
Buffer<float> free;

float main() : SV_Target { return member[0] * scale + free[0] + bias; }
