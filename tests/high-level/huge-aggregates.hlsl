// RUN: %hlslc -T ps_6_0 -E cleared -fcgl %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E filled -fcgl %s 2>&1 | FileCheck %s --check-prefix=FILLED

struct Huge { float items[100000000]; };

// CHECK: @zeros = internal global %struct.Huge zeroinitializer
static Huge zeros = (Huge)0;
float cleared(uint i : I) : SV_Target { return zeros.items[i]; }

float filled(uint i : I) : SV_Target {
    // FILLED: :12:{{[0-9]+}}: error: a conversion of so many elements cannot be written as high-level DXIL
    Huge copies = (Huge)i;
    return copies.items[i];
}
