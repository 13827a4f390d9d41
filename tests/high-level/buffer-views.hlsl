// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

struct Light { float4 color; };

// CHECK-DAG: %Outer = type { float, %"class.Texture2D<vector<float, 4> >" }
// CHECK-DAG: @lights = external constant [6 x %lights]
cbuffer Outer {
    float outer;
    static float not_a_member = 2;
    Texture2D inside;
    tbuffer Nested { float nested; };
};
ConstantBuffer<Light> lights[3][2] : register(b4);

// CHECK: (i32 0, [6 x %lights]* @lights, i32 %{{[0-9]+}})

// CHECK-DAG: !"lights", i32 0, i32 4, i32 6, i32 16, null}
// CHECK-DAG: !"Nested", i32 -1, i32 -1, i32 1, i32 4, [[TBUFFER:![0-9]+]]}
// CHECK-DAG: [[TBUFFER]] = !{i32 0, i1 true}
float4 main(uint i : I) : SV_Target { return lights[i][1].color * outer * nested * not_a_member; }
