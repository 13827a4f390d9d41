// In a constant buffer's struct, a 16-bit enum is aligned to 4 bytes, and a field may follow in the row before an empty array.
// RUN: %hlslc -T ps_6_2 -enable-16bit-types %s | FileCheck %s
// CHECK: mode;{{.*}}Offset: 4
// CHECK: afterMode;{{.*}}Offset: 6
// CHECK: afterFloats;{{.*}}Offset: 8
// CHECK: afterVectors;{{.*}}Offset: 12
// CHECK: afterHolder;{{.*}}Offset: 14
// CHECK: afterBits;{{.*}}Offset: 22
// CHECK: loose;{{.*}}Offset: 26
enum Mode : uint16_t { Off };
struct Holder { float none[0]; };
struct Settings {
    uint16_t first;
    Mode mode;
    uint16_t afterMode;
    float floats[0];
    uint16_t afterFloats;
    float3 vectors[0];
    uint16_t afterVectors;
    Holder holder;
    uint16_t afterHolder, odd;
    Mode bits : 3;
    uint16_t afterBits, last;
};
cbuffer Block { Settings settings; Mode loose; };

uint main() : SV_Target { return settings.afterBits + (uint)loose; }
