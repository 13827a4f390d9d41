// RUN: %hlslc -T lib_6_x %s | FileCheck %s --check-prefixes=OFFLINE,EXTERNAL
// RUN: %hlslc -T lib_6_x -default-linkage internal %s | FileCheck %s --check-prefix=OFFLINE --implicit-check-not=define
// RUN: %hlslc -T lib_6_1 -Vd %s | FileCheck %s --check-prefix=EARLY
// RUN: not %hlslc %s 2>&1 | FileCheck %s --check-prefix=NONE
// RUN: not %hlslc -T lib_6_2 %s 2>&1 | FileCheck %s --check-prefix=VALIDATED
// RUN: not %hlslc -T lib_6_x -validator-version 1.8 %s 2>&1 | FileCheck %s --check-prefix=VERSION

// EXTERNAL: define i32 @"\01?Model@@YAHXZ"
// EXTERNAL-NEXT: ret i32 15
int Model() { return __SHADER_TARGET_MINOR; }

// OFFLINE-DAG: = !{i32 1, i32 9}
// OFFLINE-DAG: = !{i32 0, i32 0}
// OFFLINE-DAG: = !{!"lib", i32 6, i32 15}
// EARLY-DAG: = !{i32 0, i32 0}
// EARLY-DAG: = !{!"lib", i32 6, i32 1}
// NONE: the target profile is missing
// VALIDATED: lib_6_2 needs -Vd
// VERSION: lib_6_x needs validator version 0.0
