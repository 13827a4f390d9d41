// RUN: not %hlslc -spirv -T vs_6_0 %s 2>&1 | FileCheck %s

[[vk::input_attachment_index(0)]] SubpassInput earlier;

// CHECK: [[@LINE+1]]:{{.*}} a vertex shader cannot call SubpassLoad
float4 main() : SV_Position { return earlier.SubpassLoad(); }
