// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

namespace Scene {
struct Light {
  float power;
  float mix(Light other) { return power + other.power; }
};
// CHECK-DAG: @"\01?maps@Scene@@3PAY02V?$Texture2D@V?$vector@M$03@@@@A" =
Texture2D maps[2][3];
}

float weights[3];

template <typename T, int N> T scale(T value) { return value * N; }

// CHECK-DAG: define {{.*}} @"\01?mix@Light@Scene@@QAAMU12@@Z"(
// CHECK-DAG: define {{.*}} @"\01??$scale@H$0BCM@@@YAHH@Z"(
// CHECK-DAG: define {{.*}} @"\01?split@@YAXV?$vector@M$03@@AIAV1@1@Z"(
void split(float4 whole, out float4 first, out float4 second) { first = second = whole; }

// CHECK-DAG: define {{.*}} @"\01?gap@@YA?BMV?$vector@M$01@@V1@@Z"(
const float gap(float2 from, const float2 to);
const float gap(float2 from, float2 to) { return to.x - from.x; }

float4 main() : SV_Target {
  Scene::Light light = {gap(weights[0], 1)};
  float4 first, second;
  split(light.mix(light) + scale<int, 300>(1), first, second);
  return first;
}
