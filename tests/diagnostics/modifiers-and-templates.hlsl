// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

float const static kAllowed = 1;
template<typename T> struct Own { using Item = T; Own<T>::Item item; typename T::template Pair<int> pair; };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-modifier]
float2x2 row_major turn;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [conflicting-modifiers]
void twice(in inout float x);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-modifier]
Buffer<static float> values;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [unknown-type]
enum Missing chosen;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [redefinition]
template<typename T> void hide() { int T; }

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [dependent-name]
template<typename T> void first(typename T::Pair<int> pair);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-declaration]
template<typename T> struct Outer { struct T::Inner {}; };
