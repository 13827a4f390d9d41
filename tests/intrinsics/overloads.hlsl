// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s

// Arguments meet in a common type, and a type that the intrinsic lacks converts to one that it has.

RWByteAddressBuffer results;

void main(int signedValue : A, uint unsignedValue : B, min16float narrow : C, float4 wide : D) {
  // CHECK: call i32 @dx.op.binary.i32({{.*}}; UMax
  results.Store(0, max(signedValue, unsignedValue));
  // CHECK: call i32 @dx.op.binary.i32({{.*}}; IMin
  results.Store(4, min(signedValue, 3));
  // CHECK: call float @dx.op.binary.f32({{.*}}float 2.500000e+00){{.*}}; FMax
  results.Store(8, max(signedValue, 2.5));
  // CHECK: call half @dx.op.binary.f16({{.*}}; FMin
  results.Store<float>(12, min(narrow, 1));
  // CHECK: call float @dx.op.unary.f32({{.*}}; Sqrt
  results.Store(16, sqrt(signedValue));
  // CHECK: call float @dx.op.dot2.f32
  results.Store(20, dot(wide.xy, (float2)wide.zwx));
  // A call on constants has its exact value, even outside the domain of its expansion.
  // CHECK: i32 24, i32 undef, float -8.000000e+00,
  results.Store(24, pow(-2.0f, 3));
  // A choice of literals is no reason to use an operation that doubles lack.
  // CHECK: call float @dx.op.unary.f32({{.*}}; Sin
  results.Store<double>(32, sin((signedValue > 0 ? 1.0 : 2.0) + (unsignedValue > 0 ? 3.0 : 4.0)));
}
