// RUN: %hlslc -T cs_6_6 -E main -HV 202x -WX %s | FileCheck %s
// RUN: %hlslc -T cs_6_6 -E main -HV 2021 %s 2>&1 | FileCheck %s --check-prefix=EARLIER
// RUN: not %hlslc -T cs_6_6 -E main -HV 202x -DWRONG %s 2>&1 | FileCheck %s --check-prefix=WRONG --implicit-check-not=error:

// `auto`, `static_assert` and `[[nodiscard]]`.

#include "Inputs/show.hlsli"

#if __HLSL_VERSION > 2021
static_assert(sizeof(int2) == 8);
template <typename T> struct Word { static_assert(sizeof(T) == 4, "one word"); T value; };
#else
template <typename T> struct Word { T value; };
static const int static_assert = 1;
#endif

// EARLIER: [[@LINE+1]]:14: warning: 'auto' is an extension of HLSL 202x
static const auto size = 3u;
template <typename T> int width(T value) { auto doubled = value + value; return sizeof(doubled); }

[[nodiscard]] int checked(int value) { return value; }
struct [[nodiscard]] Status { bool failed; };
Status attempt() { return (Status)0; }

[numthreads(1, 1, 1)]
void main() {
  const int pair[2] = { 4, 5 };
  auto copy = pair;
  copy[0] = 7;
  show(copy[0] * 10 + pair[0]); // CHECK: undef, i32 74,
  auto half_ = 0.5, whole = 1.0;
  show((half_ + whole) * 2); // CHECK: undef, i32 3,
  int sized[size];
  show(sizeof(sized) + width(int3(1, 2, 3))); // CHECK: undef, i32 24,
  auto total = 0;
  for (auto i = 0u; i < size; i++) { total += i; }
  if (auto word = ((Word<int>)total).value) { show(word); } // CHECK: undef, i32 3,
  auto buffer = shown;
  buffer[9] = 6; // CHECK: i32 9, i32 undef, i32 6,
  (void)checked(1);

#if __HLSL_VERSION == 2021
  // EARLIER: [[@LINE+1]]:3: warning: the result of 'checked' must not be discarded
  checked(1);
  // EARLIER: [[@LINE+1]]:3: warning: the result of 'attempt' must not be discarded
  attempt();
#endif

#ifdef WRONG
  // WRONG: [[@LINE+1]]:3: error: 'auto' is not allowed here
  auto unset;
  // WRONG: [[@LINE+1]]:3: error: 'auto' cannot take its type from a list
  auto list = { 1, 2 };
  // WRONG: [[@LINE+1]]:3: error: 'auto' cannot be the element of an array
  auto items[2] = pair;
  // WRONG: [[@LINE+1]]:5: error: an 'auto' variable cannot appear in its own
  { auto total = total; }
  // WRONG: [[@LINE+1]]:3: error: 'auto' cannot take its type from a string or
  auto heap = ResourceDescriptorHeap[0];
  // WRONG: [[@LINE+1]]:3: error: static assertion failed: four
  static_assert(size == 4, "four");
#endif
}
