// RUN: %hlslc -T ps_6_0 %s -Fo %t.dxil -Fre %t.reflection --emit-header %t.h --emit-rust %t.rs
// RUN: %hlslc --reflect %t.reflection | FileCheck %s --check-prefix=JSON
// RUN: %hlslc --reflect %t.dxil --text | FileCheck %s --check-prefix=TEXT
// RUN: %hlslc --reflect %t.dxil --emit-header %t.read.h && cmp %t.h %t.read.h
// RUN: FileCheck %s --check-prefix=HEADER --input-file %t.h
// RUN: FileCheck %s --check-prefix=RUST --input-file %t.rs
// RUN: not %hlslc --reflect %s 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %hlslc --reflect %t.dxil --emit-rust - --emit-prefix sky_ | FileCheck %s --check-prefix=PREFIX
// RUN: %hlslc -T ps_6_0 %s -Fo %t.bare -Qstrip_reflect
// RUN: not %hlslc --reflect %t.bare --emit-header %t.bare.h 2>&1 | FileCheck %s --check-prefix=BARE

// PREFIX: pub struct sky_Frame {
// PREFIX: pub weights: [sky_float2_padded; 4],
// PREFIX: pub const SKY_FRAME_REGISTER: u32 = 3;

// BARE: .bare: error: host structs need reflection

// JSON:      "Name": "weights",
// JSON-NEXT: "StartOffset": 32,
// JSON-NEXT: "Size": 56,
// JSON-NEXT: "uFlags": 0,

// TEXT:      cbuffer Frame: 96 bytes, 44 of them padding
// TEXT:        C  32      56    float2 weights[4]  unused
// TEXT:        c0         0       AAAA .... .... ....
// TEXT-NEXT:   c1         16      BBBB BBBB BBBB BBBB
// TEXT-NEXT:   c2-c5      32      CCCC CCCC .... ....

// HEADER:      typedef struct Frame {
// HEADER-NEXT:     float time;
// HEADER-NEXT:     uint8_t _padding4[12];
// HEADER-NEXT:     float color[4];
// HEADER-NEXT:     struct float2_padded weights[4];
// HEADER:      static_assert(offsetof(Frame, color) == 16,
// HEADER:      #define FRAME_REGISTER 3u

// RUST: pub weights: [float2_padded; 4],
// RUST: pub const FRAME_REGISTER: u32 = 3;

// ERROR: reflect.hlsl: error: at byte 0: not a DXIL container

cbuffer Frame : register(b3) { float time; float4 color; float2 weights[4]; };

float4 main() : SV_Target { return color * time; }
