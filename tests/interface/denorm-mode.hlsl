// RUN: %hlslc -T ps_6_2 -E main -denorm ftz %s | FileCheck %s

// CHECK: define void @main() [[ATTRIBUTES:#[0-9]+]]
// CHECK: attributes [[ATTRIBUTES]] = { "fp32-denorm-mode"="ftz" }
float main(float value : VALUE) : SV_Target { return value; }
