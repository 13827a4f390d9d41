// RUN: %hlslc -T lib_6_3 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_3 -DFIRST=scale %s 2>&1 | FileCheck %s --check-prefix=RUN-TIME

#ifndef FIRST
#define FIRST 3
#endif
uint scale;
// CHECK: @counter{{.*}} = internal global {{.*}} { i32 3 }
// RUN-TIME: error: the static 'counter' must be initialised at run time
static uint counter = FIRST;
static const uint doubled = 2 * scale;
static uint2 history[2][4];

// CHECK-LABEL: define i32 @"\01?Next
// CHECK: @dx.op.cbufferLoadLegacy
// CHECK: load i32, {{.*}} @counter
// CHECK: store i32 {{.*}} @counter
export uint Next() { return counter += doubled; }

// CHECK-LABEL: define i32 @"\01?Remember
// CHECK: store i32
// CHECK: load i32
export uint Remember(uint slot) { history[slot][slot].y = slot; return history[1][2].y; }
