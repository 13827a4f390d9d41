// RUN: %hlslc -T ps_6_7 %s | FileCheck %s
// RUN: %hlslc -T ps_6_6 %s | FileCheck %s --check-prefix=IGNORED
// RUN: %hlslc -T vs_6_7 %s | FileCheck %s --check-prefix=IGNORED

// CHECK: "waveops-include-helper-lanes"
// IGNORED-NOT: waveops-include-helper-lanes
[WaveOpsIncludeHelperLanes]
void main() {}
