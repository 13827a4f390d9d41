// RUN: not %hlslc -T ps_6_6 -E main %s 2>&1 | FileCheck %s

struct Pair { float first, second; };
struct Material { Texture2D albedo; };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}must be a scalar or a vector
Texture2D<Pair> pairs;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}must fit in four 32-bit components
Buffer<double3> positions;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}must consist of numbers
StructuredBuffer<Material> materials;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}}must be a struct
ConstantBuffer<float4> tint;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: RWTexture2D takes an element type
RWTexture2D target;

void main() {}
