// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// A name in a template means what it meant where the template is written. Only a call whose arguments depend on the
// parameters also finds later functions, and only in the namespaces of those arguments.

#include "Inputs/show.hlsli"

int width(float value) { return 1; }

template <typename T> int direct(T value) { return width(value); }
template <typename T> int fixed(T value) { float3 local = 0; return width(local) * 10 + width((float3)value); }
template <typename T> int named(T value) { return ::width(value) * 10 + (width)(value); }
template <int N> int sized() { const int size = N; vector<float, size> v = 0; return width(v) * 10 + width(float3(N, N, N)); }
template <typename T> int special() { return 0; }
template <> int special<int>() { return width(1); }
struct Options { int get(int value = width(1)) { return value; } };

template <typename T> struct Outside { int get(); };
static const int between = 7;
template <typename U> int Outside<U>::get() { return between; }

int width(float3 value) { return 3; }
int width(int value) { return 9; }

using Word = int;
static const int count = 1;
namespace fog {
template <int N = count> struct Steps { static const int value = N * 10 + sizeof(Word); };
using Word = double;
static const int count = 2;
}
namespace rain { static const int count = 3; }
template <typename T> int beforeUsing() { return count; }

namespace shapes {
struct Box { int side; };
template <typename T> struct Many { T first; };
int kind(Many<int> many) { return 5; }
}
template <typename T> int kindOf(T value) { return kind(value); }
struct Cube : shapes::Box {};
namespace shapes {
int kind(Box box) { return 6; }
int kind(Box boxes[2]) { return 7; }
}

static int level = 1;
struct Low { int level; using Word = int2; int width(float value) { return 4; } };
template <typename Base> struct High : Base {
  int bare() { return level * 100 + sizeof(Word) * 10 + width(1.0f); }
  int through() { return this.level * 10 + Base::width(1.0f); }
};
template <typename T> struct Known : Low { int bare() { return level; } };

using namespace rain;

[numthreads(1, 1, 1)]
void main() {
  float3 three = 0;
  show(direct(three)); // CHECK: undef, i32 3,
  show(direct(1)); // CHECK: undef, i32 1,
  show(fixed(three)); // CHECK: undef, i32 11,
  show(named(three)); // CHECK: undef, i32 11,
  show(sized<3>()); // CHECK: undef, i32 31,
  show(special<int>()); // CHECK: undef, i32 1,
  Options options;
  show(options.get()); // CHECK: undef, i32 1,
  Outside<int> outside;
  show(outside.get()); // CHECK: undef, i32 7,
  show(fog::Steps<>::value); // CHECK: undef, i32 14,
  show(beforeUsing<int>()); // CHECK: undef, i32 1,

  shapes::Box boxes[2] = { 0, 0 };
  show(kindOf((shapes::Many<int>)0)); // CHECK: undef, i32 5,
  show(kindOf((Cube)0)); // CHECK: undef, i32 6,
  show(kindOf(boxes)); // CHECK: undef, i32 7,

  High<Low> high = { 2 };
  Known<int> known = { 8 };
  show(high.bare()); // CHECK: undef, i32 141,
  show(high.through()); // CHECK: undef, i32 24,
  show(known.bare()); // CHECK: undef, i32 8,
}
