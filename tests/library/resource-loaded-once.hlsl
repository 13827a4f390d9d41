// A function loads a resource once, however many of its branches use it.
// RUN: %hlslc -T lib_6_3 %s | FileCheck %s

// CHECK: load %struct.RWByteAddressBuffer
// CHECK: switch
// CHECK-NOT: load %struct.RWByteAddressBuffer
// CHECK: ret void

RWByteAddressBuffer bytes;

export void put(uint how) {
    switch (how) {
    case 0: bytes.Store(0, 1); break;
    case 1: bytes.Store2(8, 2); break;
    case 2: bytes.Store3(16, 3); break;
    }
}
