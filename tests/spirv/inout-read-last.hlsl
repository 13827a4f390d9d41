// For SPIR-V an `inout` variable is read after the arguments to its right, even a static.
// RUN: %hlslc -T ps_6_0 -spirv %s | FileCheck %s
// CHECK: OpConstant %{{.*}} 311
uint next(inout uint seed) { return seed = seed * 10 + 1; }
uint before(inout uint seed, uint) { return next(seed); }
static uint common = 3;

uint main() : SV_Target { return before(common, next(common)); }
