// RUN: not %hlslc -T ps_6_6 -E main %s 2>&1 | FileCheck %s

Texture2D<float> image;
Texture2D<uint> labels;
TextureCube sky;
RWByteAddressBuffer bytes;
SamplerState point0;
SamplerComparisonState shadow;

void main(float4 vector4 : A, double precise64 : B) {
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no matching function for call to 'asuint
  asuint(precise64);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no matching function for call to 'cross
  cross(vector4.xy, vector4.zw);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no matching function for call to 'max
  max(vector4, (float2x2)0);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no matching member function for call to 'Sample
  image.Sample(shadow, vector4.xy);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot Sample from a resource containing uint
  labels.Sample(point0, vector4.xy);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: no member named 'Load'
  sky.Load(0);
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the subscript is
  image[0];
  // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'Load2' takes no template arguments
  bytes.Load2<uint2>(0);
}
