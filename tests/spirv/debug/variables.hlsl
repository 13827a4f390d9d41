// RUN: %hlslc -T ps_6_0 -spirv -fspv-debug=vulkan %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -spirv -fspv-debug=rich %s | FileCheck %s --check-prefix=RICH

// CHECK-DAG: [[MAIN_NAME:%[0-9]+]] = OpString "main"
// CHECK-DAG: [[SCALE_NAME:%[0-9]+]] = OpString "scale"
// CHECK-DAG: [[LIGHT_NAME:%[0-9]+]] = OpString "light"
// CHECK-DAG: [[TABLE_NAME:%[0-9]+]] = OpString "table"
// CHECK-DAG: [[MAIN:%[0-9]+]] = {{.*}} DebugFunction [[MAIN_NAME]]
// CHECK-DAG: [[SCALE:%[0-9]+]] = {{.*}} DebugFunction [[SCALE_NAME]]
// CHECK-DAG: [[LIGHT:%[0-9]+]] = {{.*}} DebugLocalVariable [[LIGHT_NAME]]
// CHECK-DAG: [[TABLE:%[0-9]+]] = {{.*}} DebugLocalVariable [[TABLE_NAME]]
// CHECK-DAG: [[CALL:%[0-9]+]] = {{.*}} DebugInlinedAt %uint_[[@LINE+21]] [[MAIN]]
// CHECK: DebugFunctionDefinition [[MAIN]] %main
// RICH: OpExtInstImport "OpenCL.DebugInfo.100"
// RICH: DebugTypeComposite
// RICH: DebugValue

struct Light { int kind; float3 colour; };

float scale(float x) {
    // CHECK: DebugScope [[SCALE]] [[CALL]]
    // CHECK: DebugLine {{%[0-9]+}} %uint_[[@LINE+2]]
    // CHECK-NEXT: [[SCALED:%[0-9]+]] = OpFMul
    return x * 3;
}

float main(float x : X, nointerpolation uint i : I) : SV_Target {
    Light light;
    // CHECK: DebugValue [[LIGHT]] [[SCALED]] {{%[0-9]+}} %uint_1 %uint_2
    // CHECK: DebugDeclare [[TABLE]]

    // The call is inlined.
    light.colour.z = scale(x);
    float table[3] = { light.colour.z, x, 2 };
    table[i] = 5;
    return table[i + 1];
}
