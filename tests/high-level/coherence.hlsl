// RUN: %hlslc -T cs_6_6 -E main -fcgl %s | FileCheck %s

// A resource stays coherent in a function whose parameter is not, since the first annotation of a handle counts.

// CHECK-LABEL: define void @main(
// CHECK: [[HANDLE:%[0-9]+]] = call {{.*}} %dx.types.ResourceProperties { i32 20491, i32 0 }
// CHECK: @"dx.hl.cast.handleToRes.{{.*}}"(i32 8, %dx.types.Handle [[HANDLE]])
// CHECK: call void @"\01?write@@

void write(RWByteAddressBuffer target) { target.Store(0, 1); }

[numthreads(1, 1, 1)]
void main() {
    globallycoherent RWByteAddressBuffer output = ResourceDescriptorHeap[0];
    write(output);
}
