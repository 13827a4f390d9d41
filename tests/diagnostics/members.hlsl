// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [operator-overload]
struct Stream { void operator<<(int value); };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [operator-overload]
struct Ratio { int operator/(); };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [operator-overload]
struct Sum { static int operator+(int term); };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [redefinition]
struct Twice { void run(); void run(); };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [redefinition]
struct Named { int Named(); };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-modifier]
void loose() const;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [parameter-direction]
void emit(indices uint3 corners[1]);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [conflicting-modifiers]
export void share(groupshared float tile);

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-attribute]
struct Job { [numthreads(1, 1, 1)] int size; };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [misplaced-annotation]
cbuffer Frame : packoffset(c0) { float time; };

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [array-size]
float weights[int1(2)];

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [template-arguments]
template<float Scale> struct Scaled {};

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [default-argument]
template<typename A = int, typename B> struct Pair {};

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [invalid-template]
template<typename A, typename B> struct Pair<A, B> {};

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [invalid-texel-type]
uint raw(Texture2D<int> ids, SamplerState nearest) { return ids.GatherRaw(nearest, 0); }
