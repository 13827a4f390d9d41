// RUN: not %hlslc -spirv -T vs_6_0 -E overlapping %s 2>&1 | FileCheck %s --check-prefix=OVERLAP
// RUN: not %hlslc -spirv -T vs_6_0 -E partial %s 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: not %hlslc -spirv -T vs_6_0 -E semantics %s 2>&1 | FileCheck %s --check-prefix=SEMANTICS
// RUN: not %hlslc -spirv -T ps_6_1 -E computed %s 2>&1 | FileCheck %s --check-prefix=COMPUTED
// RUN: not %hlslc -spirv -T ps_6_0 -E target %s 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %hlslc -spirv -T ps_6_1 -E view -fspv-extension=SPV_KHR_ray_query %s 2>&1 | FileCheck %s --check-prefix=VIEW

// OVERLAP: errors.hlsl:[[@LINE+1]]:{{.*}} error: location 2 overlaps the input 'A'
void overlapping([[vk::location(0)]] float3x3 a : A, [[vk::location(2)]] float b : B) {}

// PARTIAL: errors.hlsl:[[@LINE+1]]:{{.*}} error: if one input has a vk::location, all must
void partial([[vk::location(0)]] float a : A, float b : B) {}

// SEMANTICS: error: SV_Position must be four 32-bit floats
// SEMANTICS: error: the input semantic 'A' is used more than once
// SEMANTICS: error: invalid semantic 'SV_Depth' for this input of a vs_6_0 shader
// SEMANTICS: error: the input 'bare' needs a semantic
float3 semantics(float a : A, float b : A, float depth : SV_Depth, float bare) : SV_Position { return 0; }

// COMPUTED: error: attribute evaluation can only be done on numbers taken directly from a pixel shader's inputs
float computed(float a : A) : SV_Target { return EvaluateAttributeCentroid(a + 1); }

// TARGET: error: the index of SV_Target must be less than 8
float target() : SV_Target8 { return 0; }

float view(
    // VIEW: errors.hlsl:[[@LINE+1]]:{{.*}} error: this input needs SPV_KHR_multiview
    uint id : SV_ViewID
) : SV_Target { return id; }
