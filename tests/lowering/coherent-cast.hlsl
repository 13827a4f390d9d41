// A cast makes a descriptor of the heap coherent, as a declaration does.
// RUN: %hlslc -T cs_6_6 %s | FileCheck %s

[numthreads(1, 1, 1)]
void main() {
  // CHECK: @dx.op.annotateHandle({{.*}} { i32 20491, i32 0 })
  ((globallycoherent RWByteAddressBuffer)ResourceDescriptorHeap[0]).Store(0, 1);
  // CHECK: @dx.op.annotateHandle({{.*}} { i32 4107, i32 0 })
  ((RWByteAddressBuffer)ResourceDescriptorHeap[1]).Store(0, 1);
}
