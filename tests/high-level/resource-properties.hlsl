// RUN: %hlslc -T cs_6_5 -E main -fcgl %s | FileCheck %s

// CHECK: @"\01?total@@3IA" = external addrspace(3) global i32
groupshared uint total;
globallycoherent RWByteAddressBuffer output;

// CHECK-LABEL: define void @main(
// CHECK: call i32 @"dx.hl.op..i32 (i32, i32, i32)"(i32 4, i32 1, i32 0)
// CHECK: (i32 322, %"class.RayQuery<1, 0>"* %query)

// The handle of a parameter has the properties of its declaration.
// CHECK-LABEL: define internal void @"\01?write@@
// CHECK: %dx.types.ResourceProperties { i32 20491, i32 0 }
void write(globallycoherent RWByteAddressBuffer target) { target.Store(0, total); }

[numthreads(1, 1, 1)]
void main() {
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.Proceed();
    write(output);
}
