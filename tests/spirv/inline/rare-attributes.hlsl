// The operand of a decoration is declared before what it decorates.
// RUN: %hlslc -spirv -fspv-target-env=vulkan1.3 -T cs_6_0 -E decorated %s | FileCheck %s --check-prefix DECORATED
// DECORATED: OpDecorateId %uniform_words UniformId %int_3
// DECORATED: %int = OpTypeInt 32 1
// DECORATED: %int_3 = OpConstant %int 3
// DECORATED: %uniform_words = OpVariable
[[vk::ext_decorate_id(/* UniformId */ 27, /* Subgroup */ 3)]] RWStructuredBuffer<uint> uniform_words;
[numthreads(1, 1, 1)]
void decorated() { uniform_words[0] = 1; }

// RUN: %hlslc -spirv -T ps_6_0 -E chained %s | FileCheck %s --check-prefix CHAINED
// CHAINED: [[SUM:%[0-9]+]] = OpIAdd %int
// CHAINED-NEXT: OpSNegate %int [[SUM]]
[[vk::ext_instruction(/* OpIAdd */ 128)]] vk::ext_result_id<int> add(int left, int right);
[[vk::ext_instruction(/* OpSNegate */ 126)]] int negate(vk::ext_result_id<int> value);
int chained(int2 terms : TERMS) : SV_Target { return negate(add(terms.x, terms.y)); }

// RUN: %hlslc -spirv -fspv-enable-maximal-reconvergence -T ps_6_0 -E covered %s | FileCheck %s --check-prefix COVERED
// COVERED-DAG: OpCapability SampleMaskPostDepthCoverage
// COVERED-DAG: OpExtension "SPV_KHR_maximal_reconvergence"
// COVERED-DAG: OpExecutionMode %covered PostDepthCoverage
// COVERED-DAG: OpExecutionMode %covered MaximallyReconvergesKHR
[[vk::post_depth_coverage]] [earlydepthstencil]
uint covered(uint coverage : SV_Coverage) : SV_Target { return coverage; }
