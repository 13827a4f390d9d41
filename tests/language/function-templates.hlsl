// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Deduction, specialisation, partial ordering and substitution failure.

#include "Inputs/show.hlsli"

template <typename T> int rank(T value) { return 0; }
template <typename T, int N> int rank(vector<T, N> value) { return N; }
template <typename T, int R, int C> int rank(matrix<T, R, C> value) { return 10 * R + C; }
template <> int rank<uint>(uint value) { return -1; }

template <typename T> T later(T value, T step = 1);
int early() { return later(40); }
template <typename U> U later(U value, U step) { return value + step; }

template <uint N> uint factorial() { return N * factorial<N - 1>(); }
template <> uint factorial<0>() { return 1; }

template <bool Condition, typename T> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using Type = T; };
template <typename T> typename EnableIf<sizeof(T) == 4, int>::Type words(T value) { return 1; }
template <typename T> typename EnableIf<sizeof(T) != 4, int>::Type words(T value) { return 2; }

int pick(float value) { return 1; }
template <typename T> int picked(T value) { return pick(value); }
int pick(int value) { return 2; }

template <typename T> using Triple = vector<T, 3>;
template <typename T> T third(Triple<T> value) { return value.z; }

[numthreads(1, 1, 1)]
void main() {
  show(rank(1.5)); // CHECK: undef, i32 0,
  show(rank(int3(1, 2, 3))); // CHECK: undef, i32 3,
  show(rank((float2x4)0)); // CHECK: undef, i32 24,
  show(rank(1u)); // CHECK: undef, i32 -1,
  show(early()); // CHECK: undef, i32 41,
  show(factorial<5>()); // CHECK: undef, i32 120,
  show(words(1.0f) * 10 + words(float2(1, 2))); // CHECK: undef, i32 12,
  // A template does not see the overloads that come after it.
  show(picked(3)); // CHECK: undef, i32 1,
  show(third(int3(4, 5, 6))); // CHECK: undef, i32 6,
}
