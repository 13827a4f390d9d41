// The syntax of the effects framework is skipped.
// RUN: %hlslc -T ps_6_0 %s 2>&1 | FileCheck %s

// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: possible effect annotation ignored
float brightness : BRIGHTNESS < string label = "Brightness"; bool shown = 2 > 1; >;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: effect sampler_state assignment ignored
sampler bilinear = sampler_state { Filter = MIN_MAG_MIP_LINEAR; };
// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: effect object ignored
BlendState additive { BlendEnable[0] = true; };
// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: effect technique ignored
technique11 Draw { pass First { SetPixelShader(CompileShader(ps_5_0, main())); } }

// CHECK: @dx.op.cbufferLoadLegacy.f32
float main() : SV_Target { return brightness; }
