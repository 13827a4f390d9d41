// RUN: %hlslc -T cs_6_6 -E main -Wno-lost-write %s | FileCheck %s

// Which of several declarations a name or a call means.

#include "Inputs/show.hlsli"

namespace early { static const int Size = 5; }
typedef int Size;
namespace early { int less() { return (Size) - 1; } }

struct Base { int get(int a) { return 1; } int get(int a, int b) { return 2; } };
struct Derived : Base { using Base::get; int get(int a) { return 3; } };

namespace inner { int pick(int value) { return 1; } }
namespace middle { using namespace inner; int pick(float value) { return 2; } }
using namespace middle;

int near(int value) { return 1; }
int prototyped() { int near(float value); return near(1); }
int near(float value) { return 2; }

int change(inout int value) { return 1; }
int change(float value) { return 2; }
int narrow(out int2 value) { value = 0; return 1; }
int narrow(bool value) { return 2; }
int fill(out int64_t value) { value = 0; return 1; }
int fill(out uint value) { value = 0; return 2; }

template <typename T> int both(T a, T b) { return 1; }
int both(double a, double b) { return 2; }

struct Tool {
  int fill(out int64_t value) { value = 0; return 1; }
  int fill(out uint value) { value = 0; return 2; }
  void bump(inout int value) { value++; }
  void grow() { size++; }
  int operator,(Tool other) { return 7; }
  static const Tool unit;
  int size;
};
const Tool Tool::unit = { 4 };
int bumped(const int value) { Tool tool = { 0 }; tool.bump(value); return value; }

template <typename T> T size(T value) { return value; }
template <typename T> struct Holder { using Type = T; };
struct Traits { using Index = uint; template <int N> static int get() { return N; } };

struct Table { using Size = int3; static const int rows = 2; static int cells[2]; static int first(); };
int Table::cells[rows] = { 8, 9 };
Size Table::first() { return cells[0] + sizeof(Size); }

namespace camera { cbuffer View { float3 eye; }; }

static int total = 5;
static const int lengths[2] = { 1, sizeof(lengths) };

[numthreads(1, 1, 1)]
void main() {
  show(early::less()); // CHECK: undef, i32 4,
  Derived derived;
  show(derived.get(1) * 10 + derived.get(1, 2)); // CHECK: undef, i32 32,
  show(pick(1) * 10 + middle::pick(1)); // CHECK: undef, i32 12,
  show(prototyped()); // CHECK: undef, i32 2,

  const int fixed = 1;
  int number = 1;
  Tool tool = Tool::unit;
  show(change(number) * 100 + change(fixed) * 10 + change(-number)); // CHECK: undef, i32 122,
  show(fill(number) * 10 + tool.fill(number)); // CHECK: undef, i32 21,
  show(both(1.5f, 1.0)); // CHECK: undef, i32 2,
  tool.bump(fixed);
  show(bumped(1) * 10 + fixed); // CHECK: undef, i32 21,
  int4 wide = 0;
  show(narrow(wide)); // CHECK: undef, i32 2,
  const Tool constant = { 3 };
  constant.grow();
  show(constant.size); // CHECK: undef, i32 3,
  show((tool, tool)); // CHECK: undef, i32 7,

  show(tool.size < 5 && 3 > (number + 1)); // CHECK: undef, i32 1,
  show(Holder<Traits>::Type::get<2>() + (Holder<Traits>::Type::Index)1); // CHECK: undef, i32 3,

  show(Table::first()); // CHECK: undef, i32 20,
  show(sizeof(eye)); // CHECK: undef, i32 12,
  static int total = total + 1;
  show(total); // CHECK: undef, i32 1,
  show(lengths[1]); // CHECK: undef, i32 8,
}
