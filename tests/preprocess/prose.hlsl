// Prose opens no comment: not in a message or a mark, and not after a quote that never closes.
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

#pragma region don't use shaders/*.h
third /* a comment */
// CHECK: third

#pragma mark shaders/*.h
fourth /* a comment */
// CHECK: fourth
