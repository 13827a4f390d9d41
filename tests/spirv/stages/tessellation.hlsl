// RUN: %hlslc -spirv -T hs_6_0 -E hull %s | FileCheck %s --check-prefixes=CHECK,HULL
// RUN: %hlslc -spirv -T ds_6_0 -E domain %s | FileCheck %s --check-prefixes=CHECK,DOMAIN

struct Point { float3 position : POSITION; };
struct Constants { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; float bias : BIAS; };

static float scale = 2, edge = 3;

Constants constants(OutputPatch<Point, 3> points) {
    Constants result = { 1, 1, edge, scale, points[2].position.x };
    return result;
}

// Both stages sort their semantics, so that they agree.
// HULL: OpExecutionMode %hull SpacingFractionalOdd
// HULL: OpExecutionMode %hull OutputVertices 3
// CHECK: OpDecorate %[[WAY:in|out]]_var_BIAS Patch
// CHECK: OpDecorate %[[WAY]]_var_BIAS Location 0
// CHECK: OpDecorate %[[WAY]]_var_POSITION Location 1

// HULL: [[ID:%[0-9]+]] = OpLoad %uint %gl_InvocationID
// HULL: OpAccessChain %_ptr_Output_v3float %out_var_POSITION [[ID]]
// HULL: OpControlBarrier
// HULL: OpIEqual %bool [[ID]] %uint_0
// HULL: OpAccessChain {{.*}} %out_var_POSITION %uint_2
// Unlike in Direct3D, the patch constant function sees what the other did to statics.
// HULL: [[INSIDE:%[0-9]+]] = OpAccessChain %_ptr_Output_float %gl_TessLevelInner %uint_0
// HULL-NEXT: OpStore [[INSIDE]] %float_5
[domain("tri")] [partitioning("fractional_odd")] [outputtopology("triangle_cw")]
[outputcontrolpoints(3)] [patchconstantfunc("constants")]
Point hull(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) {
    scale = 5;
    return points[id];
}

// DOMAIN: %gl_TessCoord = OpVariable %_ptr_Input_v3float Input
[domain("tri")]
float4 domain(OutputPatch<Point, 3> points, Constants patch, float2 at : SV_DomainLocation) : SV_Position {
    return float4(points[1].position * at.y, patch.bias);
}
