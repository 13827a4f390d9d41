// RUN: %hlslc --explain -Wshadow | FileCheck %s
// CHECK: hides another
// CHECK: off unless -Wshadow or -Wextra

// RUN: not %hlslc --explain no-convertion 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: did you mean 'no-conversion'?
