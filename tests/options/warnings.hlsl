// RUN: %hlslc -T ps_6_0 %s -Fo %t 2>&1 | FileCheck %s --implicit-check-not 'warning: '
// RUN: not %hlslc -T ps_6_0 %s -WX 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %hlslc -T ps_6_0 %s -Werror=macro-redefined 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %hlslc -T ps_6_0 %s -WX -Wno-error=macro-redefined -Fo %t 2>&1 | FileCheck %s
// RUN: %hlslc -T ps_6_0 %s -WX -Wno-macro-redefined 2>&1 | FileCheck %s --check-prefix=QUIET
// RUN: %hlslc -T ps_6_0 %s -no-warnings 2>&1 | FileCheck %s --check-prefix=QUIET
// QUIET-NOT: redefined

#define LEVEL 1
#pragma dxc diagnostic push
#pragma dxc diagnostic ignored "-Wmacro-redefined"
#define LEVEL 2
#pragma dxc diagnostic pop
// CHECK: [[@LINE+2]]:9: warning: 'LEVEL' macro redefined [-Wmacro-redefined]
// ERROR: [[@LINE+1]]:9: error: 'LEVEL' macro redefined
#define LEVEL 3

float main() : SV_Target { return LEVEL; }
