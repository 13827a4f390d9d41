// What Vulkan forbids is an error, and what it asks for is declared.

groupshared float4 staged;
// RUN: not %hlslc -spirv -T ps_6_0 -E pixel %s 2>&1 | FileCheck %s --check-prefix SHARED
// SHARED: validity.hlsl:[[@LINE+1]]:{{[0-9]+}}: error: a pixel shader cannot use groupshared memory
float4 pixel() : SV_Target { return staged; }

// RUN: not %hlslc -spirv -T ps_6_0 -E padded %s 2>&1 | FileCheck %s --check-prefix EMPTY
// EMPTY: validity.hlsl:[[@LINE+1]]:{{[0-9]+}}: error: in SPIR-V an array in a buffer needs at least one element
cbuffer Padded { float none[0]; float after; };
float padded() : SV_Target { return after; }

RWTexture2D<uint> counts;
// RUN: %hlslc -spirv -T cs_6_0 -E count %s | FileCheck %s --check-prefix KNOWN
// KNOWN: OpTypeImage %uint 2D 2 0 0 2 R32ui
// RUN: not %hlslc -spirv -T cs_6_0 -E count -fspv-use-unknown-image-format %s 2>&1 | FileCheck %s --check-prefix UNKNOWN
// RUN: %hlslc -spirv -T cs_6_0 -E count -fspv-use-unknown-image-format -Vd %s -Fo %t.spv
// UNKNOWN: validity.hlsl:[[@LINE+1]]:{{[0-9]+}}: error: an atomic needs an image with the vk::image_format r32i,
[numthreads(8, 8, 1)] void count(uint2 at : SV_DispatchThreadID) { InterlockedAdd(counts[at], 1); }

// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -T cs_6_9 -E query %s | FileCheck %s --check-prefix MICROMAPS
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.2 -fspv-extension=KHR -T lib_6_9 %s | FileCheck %s --check-prefix MICROMAPS
// MICROMAPS: OpCapability RayTracingOpacityMicromap
// MICROMAPS: OpExtension "SPV_EXT_opacity_micromap"
#if __SHADER_TARGET_MINOR == 9
RaytracingAccelerationStructure scene;
struct [raypayload] Payload { float depth : read(caller) : write(miss); };

[numthreads(1, 1, 1)] void query() {
    RayQuery<RAY_FLAG_FORCE_OMM_2_STATE, RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS> query;
    query.TraceRayInline(scene, counts[uint2(0, 0)], 255, (RayDesc)1);
}

[shader("raygeneration")] void trace() {
    Payload payload;
    TraceRay(scene, RAY_FLAG_FORCE_OMM_2_STATE, 255, 0, 1, 0, (RayDesc)1, payload);
    counts[uint2(0, 0)] = payload.depth;
}
#endif
