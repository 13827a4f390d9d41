// Types are described as they were written, in the shapes that DXC gives them.
// RUN: %hlslc -T cs_6_6 -Zi -Od %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -Zi -fcgl %s | FileCheck %s

typedef float3 Colour;
enum Mode { Off, Back = -3 };
namespace scene {
struct Light { Colour colour; Mode mode; uint kind : 3; uint flags : 5; Texture2D<float4> cookie; min16float dim[2][3]; };
}
template<typename T, int N> struct Ring { T items[N]; };

RWStructuredBuffer<bool2x2> output;
groupshared Ring<float2, 4> ring;
static scene::Light light;

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex) {
    ring.items[index] = light.colour.xy;
    const bool2x2 signs = float2x2(ring.items[0], ring.items[1]) > 0;
    output[index] = signs;
}

// The listing quotes this file, and the quotes of its patterns are escaped there.
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_typedef, name: "Colour", {{.*}} line: 5,
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_typedef, name: "float3",
// CHECK-DAG: !DICompositeType(tag: DW_TAG_class_type, name: "vector<float, 3>", {{.*}} size: 96, align: 32,
// CHECK-DAG: !DICompositeType(tag: DW_TAG_enumeration_type, name: "Mode", {{.*}} line: 6,
// CHECK-DAG: !DIEnumerator(name: "Back", value: -3)
// CHECK-DAG: !DINamespace(name: "scene",
// CHECK-DAG: name: "flags", {{.*}} size: 5, align: 32, offset: 131)
// CHECK-DAG: name: "cookie", {{.*}} size: 160, align: 32, offset: 160)
// CHECK-DAG: name: "dim", {{.*}} size: 192, align: 32, offset: 320)
// CHECK-DAG: !DIBasicType(name: "min16float", size: 16, align: 32, encoding: DW_ATE_float)
// CHECK-DAG: !DICompositeType(tag: DW_TAG_structure_type, name: "Ring<vector<float, 2>, 4>", {{.*}} size: 256,
// CHECK-DAG: name: "_21", {{.*}} size: 32, align: 32, offset: 64,
// CHECK-DAG: !DIGlobalVariable(name: "output", linkageName: {{.*}} line: 12,
// CHECK-DAG: !DIGlobalVariable(name: "light", {{.*}} line: 14, {{.*}} isLocal: true,
// CHECK-DAG: !DILocalVariable(tag: DW_TAG_arg_variable, name: "index", arg: 1, {{.*}} line: 17,
// CHECK-DAG: !DILocalVariable(tag: DW_TAG_auto_variable, name: "signs", {{.*}} line: 19,
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_const_type,
