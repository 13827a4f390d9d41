// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Struct templates with defaults, specialisations, members defined outside, and overloaded operators.

#include "Inputs/show.hlsli"

template <typename T, int N = 2>
struct Stack {
  T items[N];
  T top();
  template <typename U> U sum() { return (U)items[0] + (U)items[1]; }
  Stack<T, N + 1> grown() { return (Stack<T, N + 1>)0; }
  int neverCalled() { return items[0].missing; }
  T operator[](int index) { return items[index]; }
  Stack operator+(T amount) {
    Stack result = this;
    result.items[0] += amount;
    return result;
  }
};
template <typename Item, int Size> Item Stack<Item, Size>::top() { return items[Size - 1]; }

template <typename A, typename B> struct Relation { static const int value = 0; };
template <typename A> struct Relation<A, A> { static const int value = 1; };
template <typename A, int N> struct Relation<A, vector<A, N> > { static const int value = 10 + N; };
template <> struct Relation<int, int> { static const int value = 2; };

template <int N> struct Fibonacci { static const int value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value; };
template <> struct Fibonacci<1> { static const int value = 1; };
template <> struct Fibonacci<0> { static const int value = 0; };

template <typename T> using Triple = Stack<T, 3>;

[numthreads(1, 1, 1)]
void main() {
  Stack<float> stack = { 1.5, 2.5 };
  show(stack.top() * 2); // CHECK: undef, i32 5,
  show(stack.sum<int>()); // CHECK: undef, i32 3,
  show((stack + 6.5)[0]); // CHECK: undef, i32 8,
  show(sizeof(stack.grown())); // CHECK: undef, i32 12,
  show(sizeof(Triple<int2>)); // CHECK: undef, i32 24,
  show((Relation<int, float>::value)); // CHECK: undef, i32 0,
  show((Relation<float, float>::value)); // CHECK: undef, i32 1,
  show((Relation<int, int>::value)); // CHECK: undef, i32 2,
  show((Relation<float, float3>::value)); // CHECK: undef, i32 13,
  show(Fibonacci<30>::value); // CHECK: undef, i32 832040,
}
