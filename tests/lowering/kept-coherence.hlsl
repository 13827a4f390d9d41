// A descriptor stays coherent through a conversion, an assignment's value, a weaker declaration and `__decltype`.
// RUN: %hlslc -T lib_6_9 %s | FileCheck %s --implicit-check-not="ResourceProperties { i32 {{4098|4107|69643}},"
// CHECK-LABEL: define void @{{.*}}converted
// CHECK: ResourceProperties { i32 20482,
// CHECK-LABEL: define void @{{.*}}assigned
// CHECK: ResourceProperties { i32 20491,
// CHECK-LABEL: define void @{{.*}}weakened
// CHECK: ResourceProperties { i32 20491,
// CHECK-LABEL: define void @{{.*}}declaredAlike
// CHECK: ResourceProperties { i32 20491,
[shader("raygeneration")] void converted() {
  globallycoherent RWTexture2D<float> plain = ResourceDescriptorHeap[0];
  RWTexture2D<unorm float> normalized = plain;
  normalized[uint2(0, 0)] = 1;
}

[shader("raygeneration")] void assigned() {
  globallycoherent RWByteAddressBuffer buffer;
  (buffer = ResourceDescriptorHeap[0]).Store(0, 1);
}

void write(reordercoherent RWByteAddressBuffer buffer) { buffer.Store(0, 1); }
[shader("raygeneration")] void weakened() {
  globallycoherent RWByteAddressBuffer buffer = ResourceDescriptorHeap[0];
  write(buffer);
}

[shader("raygeneration")] void declaredAlike() {
  globallycoherent RWByteAddressBuffer model;
  __decltype(model) buffer = ResourceDescriptorHeap[1];
  buffer.Store(0, 1);
}
