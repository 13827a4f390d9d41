// What NVIDIA's forms of the mesh and ray stages lack is an error.
// RUN: not %hlslc -spirv -T as_6_6 -E amplify %s 2>&1 | FileCheck %s --check-prefix MESH
// RUN: not %hlslc -spirv -fspv-extension=SPV_NV_ray_tracing -T lib_6_6 %s 2>&1 | FileCheck %s --check-prefix RAY

struct Payload { float value; };
groupshared Payload passed;

[numthreads(4, 1, 1)]
void amplify(uint index : SV_GroupIndex)
{
    // MESH: [[@LINE+1]]:{{.*}} derivatives in this stage need SPV_EXT_mesh_shader
    passed.value = ddx((float)index);
    DispatchMesh(1, 1, 1, passed);
}

[shader("closesthit")]
void hit(inout Payload payload, Payload attributes)
{
    // RAY: [[@LINE+1]]:{{.*}} SPV_NV_ray_tracing has no GeometryIndex
    payload.value = GeometryIndex();
}
