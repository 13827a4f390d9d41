// RUN: not %hlslc -T ps_6_6 -E sum %s 2>&1 | FileCheck %s --check-prefix=SUM
// RUN: not %hlslc -T ps_6_6 -E count %s 2>&1 | FileCheck %s --check-prefix=COUNT
// RUN: not %hlslc -T ps_6_6 -E component %s 2>&1 | FileCheck %s --check-prefix=COMPONENT
// RUN: %hlslc -T ps_6_6 -E unneeded %s | FileCheck %s --check-prefix=UNNEEDED

RWBuffer<uint> counts;
float2 size;

float sum(float term : TERM) : SV_Target {
  float total;
  // SUM: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [uninitialized-value]
  return total + term;
}

void count(uint step : STEP) {
  uint total;
  // COUNT: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [uninitialized-value]
  counts[0] = total + step;
}

float component() : SV_Target {
  int axis = 2;
  // COMPONENT: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [index-range]
  return size[axis];
}

// UNNEEDED: fadd fast float %{{.*}}, 1.000000e+00
float unneeded(float2 offset : OFFSET) : SV_Target {
  float2 position;
  position.x = 1;
  return (position + offset).x;
}
