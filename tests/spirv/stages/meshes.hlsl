// RUN: %hlslc -spirv -T ms_6_5 -E mesh -fspv-target-env=vulkan1.2 %s | FileCheck %s --check-prefix=MESH
// RUN: %hlslc -spirv -T ms_6_5 -E mesh %s | FileCheck %s --check-prefix=NV
// RUN: %hlslc -spirv -T ms_6_5 -E dots -fspv-target-env=vulkan1.2 %s | FileCheck %s --check-prefix=DOTS
// RUN: %hlslc -spirv -T as_6_5 -E task -fspv-target-env=vulkan1.2 %s | FileCheck %s --check-prefix=TASK

struct Payload { uint count; float3 center; };
struct Vertex { float4 position : SV_Position; };
struct Face { float shade : SHADE; };

// MESH: OpDecorate %out_var_SHADE PerPrimitive
// MESH: BuiltIn PrimitiveTriangleIndicesEXT
// MESH: OpSetMeshOutputsEXT %uint_3 %uint_2
// MESH: OpAccessChain %_ptr_Output_float %gl_Position {{%[0-9]+}} %uint_1
// NV: OpDecorate %in_var_center Offset 16
// NV: OpDecorate [[INDICES:%.*]] BuiltIn PrimitiveIndicesNV
// NV: [[LAST:%[0-9]+]] = OpAccessChain %_ptr_Output_uint [[INDICES]] %uint_5
// NV-NEXT: OpStore [[LAST]] %uint_0
[numthreads(3, 1, 1)] [outputtopology("triangle")]
void mesh(uint id : SV_GroupIndex, in payload Payload from, out vertices Vertex corners[3], out indices uint3 triangles[2],
          out primitives Face faces[2]) {
    SetMeshOutputCounts(3, 2);
    corners[id].position.y = from.center.x;
    triangles[1] = uint3(2, 1, 0);
    faces[1].shade = 1;
}

// DOTS: OpExecutionMode %dots OutputPoints
// DOTS: BuiltIn PrimitivePointIndicesEXT
[numthreads(1, 1, 1)] [outputtopology("point")]
void dots(out vertices Vertex corners[1], out indices uint points[1]) {
    SetMeshOutputCounts(1, 1);
    points[0] = 0;
}

groupshared Payload passed;

// The variable is the payload, so nothing is copied.
// TASK: [[COUNT:%[0-9]+]] = OpAccessChain %_ptr_TaskPayloadWorkgroupEXT_uint %passed %uint_0
// TASK-NEXT: OpAtomicIAdd %uint [[COUNT]]
// TASK-NEXT: OpControlBarrier
// TASK-NEXT: OpEmitMeshTasksEXT %uint_1 %uint_2 %uint_3 %passed
[numthreads(8, 1, 1)]
void task() {
    InterlockedAdd(passed.count, 1);
    DispatchMesh(1, 2, 3, passed);
}
