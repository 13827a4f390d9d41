// What reflection leaves out and one run cannot show is compared too.
// RUN: %hlslc -T ps_6_6 %s -DBOUND= -DHEAP= -DDEPTH= -Fo %t.a
// RUN: %hlslc -T ps_6_6 %s -DBOUND=globallycoherent -DHEAP= -DDEPTH=[earlydepthstencil] -Fo %t.b
// RUN: not %hlslc --compare %t.b %t.a | FileCheck %s --check-prefix=BOUND
// RUN: %hlslc -T ps_6_6 %s -DBOUND= -DHEAP=globallycoherent -DDEPTH= -Fo %t.b
// RUN: not %hlslc --compare %t.b %t.a | FileCheck %s --check-prefix=HEAP

// BOUND-DAG: globallycoherent of u0 is missing
// BOUND-DAG: EarlyDepthStencil is false, not true
// HEAP: different{{.}}globallycoherent of ResourceDescriptorHeap[3] is 0
BOUND RWBuffer<uint> bound;

DEPTH void main() {
  HEAP RWBuffer<uint> unnamed = ResourceDescriptorHeap[3];
  unnamed[0] = bound[0] = 1;
}
