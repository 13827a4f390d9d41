// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s --check-prefixes=CHECK,TEMPLATE
// RUN: %hlslc -T cs_6_6 -E main -HV 2018 %s | FileCheck %s

// A large set of overloads is searched through an index, which must miss no conversion.

#include "Inputs/show.hlsli"

#define ONE(n) struct S##n { int items[n]; }; int pick(S##n value, float scale) { return n; }
#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)
TEN(1) TEN(2)

struct Derived : S13 { int more[90]; };
enum Kind { First };
enum Other { Second };
int pick(Kind kind, float scale) { return 1; }
int pick(int number, float scale);
int pick(int grid[2][3], float scale) { return 3; }
int pick(Texture2D maps[], float scale) { return 4; }
int pick(int number, float scale) { return 2; }
#if __HLSL_VERSION >= 2021
template <typename T> int pick(S11 value, vector<T, 2> scale) { return 5; }
template <typename T> int pick(vector<T, 3> value, int scale) { return 6; }
template <typename T> int pick(bool first, T second, T third) { return 7; }
#endif
ConstantBuffer<S25> view;
Texture2D maps[3];

[numthreads(1, 1, 1)]
void main() {
  int row[6] = { 0, 0, 0, 0, 0, 0 };
  show(pick((S17)0, 1.0f)); // CHECK: undef, i32 17,
  show(pick((S21)0, 1)); // CHECK: undef, i32 21,
  show(pick((Derived)0, 1)); // CHECK: undef, i32 13,
  show(pick(view, 1)); // CHECK: undef, i32 25,
  show(pick(First, 1)); // CHECK: undef, i32 1,
  show(pick(Second, 1) * 10 + pick(1.5, 1)); // CHECK: undef, i32 22,
  show(pick(row, 1)); // CHECK: undef, i32 3,
  show(pick(maps, 1)); // CHECK: undef, i32 4,
#if __HLSL_VERSION >= 2021
  show(pick((S11)0, int2(1, 2))); // TEMPLATE: undef, i32 5,
  show(pick(float3(1, 2, 3), 1)); // TEMPLATE: undef, i32 6,
  show(pick(1.5f, 1u, 2u)); // TEMPLATE: undef, i32 7,
#endif
}
