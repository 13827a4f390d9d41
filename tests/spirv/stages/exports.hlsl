// RUN: %hlslc -spirv -T lib_6_3 -fspv-target-env=universal1.5 %s | FileCheck %s
// RUN: not %hlslc -spirv -T lib_6_3 %s 2>&1 | FileCheck %s --check-prefix=VULKAN

// VULKAN: error: the library has no function with [shader]; exports need -fspv-target-env=universal1.5
// CHECK: OpDecorate [[EXPORT:%.*]] LinkageAttributes "advance" Export
// CHECK: [[EXPORT]] = OpFunction %float None
// CHECK-NEXT: [[STEP:%[0-9]+]] = OpFunctionParameter %_ptr_Function_float
// CHECK-NEXT: [[TOTAL:%[0-9]+]] = OpFunctionParameter %_ptr_Function_float
// CHECK: OpCopyMemory %stride [[STEP]]
// CHECK-NEXT: OpCopyMemory %total [[TOTAL]]
// CHECK-NEXT: OpFunctionCall
// CHECK-NEXT: OpCopyMemory [[TOTAL]] %total
// CHECK: [[SUM:%[0-9]+]] = OpFAdd %float
// CHECK: OpStore %total [[SUM]]
export float advance(float stride, inout float total) {
    total += stride;
    return 3;
}
