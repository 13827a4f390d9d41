// RUN: %hlslc -T cs_6_6 -spirv -enable-16bit-types %s | FileCheck %s --implicit-check-not Float64
// RUN: %hlslc -T cs_6_6 -spirv -enable-16bit-types -fspv-use-legacy-buffer-matrix-order %s | FileCheck %s --check-prefix=LEGACY

ByteAddressBuffer source;
RWByteAddressBuffer target;

[numthreads(1, 1, 1)] void main() {
    // CHECK: OpAccessChain {{.*}} %source %uint_0 %uint_102
    // LEGACY: OpAccessChain {{.*}} %source %uint_0 %uint_101
    target.Store<float>(0, source.Load<float2x2>(400)._12);

    // CHECK: OpAccessChain {{.*}} %target %uint_0 %uint_201
    target.Store<double>(800, source.Load<double>(8));

    // Halves that fill a word are stored together. A lone one must leave its neighbour alone.
    // CHECK: [[LONE:%[0-9]+]] = OpAccessChain {{.*}} %target %uint_0 %uint_300
    // CHECK-NEXT: OpAtomicAnd %uint [[LONE]] %uint_1 %uint_0 %uint_65535
    // CHECK: OpAtomicOr {{.*}} %uint_65536
    // CHECK: [[PAIR:%[0-9]+]] = OpAccessChain {{.*}} %target %uint_0 %uint_301
    // CHECK-NEXT: OpStore [[PAIR]] %uint_196610
    target.Store<uint16_t3>(1202, uint16_t3(1, 2, 3));

    // CHECK: OpAtomicCompareExchange %uint {{%[0-9]+}} %uint_1 %uint_0 %uint_0 %uint_7 %uint_6
    target.InterlockedCompareStore(4, 6, 7);
}
