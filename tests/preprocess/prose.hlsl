// Prose opens no comment: not in a message, and not after a quote that never closes in a skipped branch.
// RUN: %hlslc -P -Fi - %s | FileCheck %s
// RUN: %hlslc -P -Fi %t %s 2>&1 | FileCheck %s --check-prefix=SAID

#if 0
don't include shaders/*.h
#else
first /* a comment */
#endif
// CHECK: first

#warning moved to shaders/*.h, see \
https://example.com
second /* a comment */
// CHECK: second
// SAID: warning: moved to shaders/*.h, see https://example.com
