// RUN: %hlslc -T vs_6_6 -spirv -fspv-reflect %s | FileCheck %s --check-prefix=MARKS
// RUN: %hlslc -T vs_6_6 -spirv %s -Fo %t.spv --emit-header %t.h && FileCheck %s --check-prefix=HEADER --input-file %t.h
// RUN: %hlslc --reflect %t.spv | FileCheck %s --check-prefix=JSON

struct Push { float scale[2]; float3 shift; };
[[vk::push_constant]] Push push;
[[vk::constant_id(7)]] const int steps = 3;
[[vk::binding(4, 2)]] cbuffer Frame { float weights[2]; float time; };
AppendStructuredBuffer<float3> points;

float4 main([[vk::location(3)]] float2 uv : TEXCOORD1) : SV_Position {
    points.Append(push.shift);
    return uv.x * time * steps;
}

// MARKS-DAG: OpDecorateString %Frame UserTypeGOOGLE "cbuffer"
// MARKS-DAG: OpDecorateString %points UserTypeGOOGLE "appendstructuredbuffer:<float3>"
// MARKS-DAG: OpDecorateId %points CounterBuffer %counter_var_points

// HEADER-DAG: offsetof(push, shift) == 16
// HEADER-DAG: sizeof(push) == 28
// HEADER-DAG: offsetof(Frame, time) == 32
// HEADER-DAG: sizeof(points_element) == 16
// HEADER-DAG: #define FRAME_BINDING 4u
// HEADER-DAG: #define FRAME_SET 2u

// JSON: "Profile": "vs_6_6"
// JSON: "SemanticName": "TEXCOORD"
// JSON-NEXT: "SemanticIndex": 1
// JSON-NEXT: "Register": 3
// JSON: "SpecializationConstants"
// JSON: "Name": "steps"
// JSON-NEXT: "Id": 7
// JSON: "Default": 3
