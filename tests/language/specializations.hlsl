// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// Which specialisation an instance is made from, and which members it gets when.

#include "Inputs/show.hlsli"

template <typename T> using Triple = vector<T, 3>;
template <typename T, typename U = int> struct Pair {};

template <typename T> struct Rank { static const int value = 0; };
template <typename T, int N> struct Rank<vector<T, N> > { static const int value = 1; };
template <typename T> struct Rank<Triple<T> > { static const int value = 2; };
template <typename T> struct Rank<const T> { static const int value = 3; };
template <typename T, int N> struct Rank<T[N]> { static const int value = 4; };
template <typename T, int N> struct Rank<const T[N]> { static const int value = 5; };
template <template <typename, typename> class X, typename T, typename U> struct Rank<X<T, U> > { static const int value = 6; };
template <typename T> struct Rank<Pair<T> > { static const int value = 7; };
template <template <typename> class X, typename T> struct Rank<X<T> > { static const int value = 8; };
template <typename R, typename A> struct Rank<R(A)> { static const int value = 90 + sizeof(A); };

template <typename T> struct Codec {
  int id();
  template <int N> int scaled();
  struct Unused { typename T::Missing field; };
  struct Copy { Codec<T> codec; T extra; };
};
template <typename T> struct Codec<vector<T, 2> > { int id(); };
template <> struct Codec<bool> { int id() { return 3; } };
template <> int Codec<uint>::id() { return 4; }
template <typename T> int Codec<vector<T, 2> >::id() { return 2; }
template <typename T> int Codec<T>::id() { return 1; }
template <typename T> template <int N> int Codec<T>::scaled() { return N; }
template <> template <int N> int Codec<float>::scaled() { return -N; }

template <typename A, typename B = int2> struct Spread;
template <typename A = int, typename B> struct Spread { A a; B b; };

template <typename T> struct Outer { template <typename U> struct Inner { static const int value = 1; }; };
template <> template <typename U> struct Outer<int>::Inner { static const int value = 2; };

template <typename T, typename U> int twiceDeclared(U value);
template <typename T = int, typename U> int twiceDeclared(U value) { return 1; }
template <> int twiceDeclared<int, float>(float value) { return 2; }

template <int N> struct Chain { enum Link { Length = Chain<N - 1>::Length + 1 } link; };
template <> struct Chain<0> { enum Link { Length } link; };

enum Side { Left, Right };
template <Side S> int choose() { return 1; }
template <int N> int choose() { return 2; }

template <template <typename, int> class Vector> struct Apply { using Type = Vector<int, 3>; };
template <typename T> T declared() { _Static_assert(sizeof(T) == 0, "never evaluated"); }
template <typename T> struct IsInt : std::is_same<T, int> {};
int halve(double value) { return value / 2; }

[numthreads(1, 1, 1)]
void main() {
  show(Rank<int2>::value * 10 + Rank<int3>::value); // CHECK: undef, i32 12,
  show(Rank<const int2>::value); // CHECK: undef, i32 3,
  show(Rank<int[2]>::value * 10 + Rank<const int[2]>::value); // CHECK: undef, i32 45,
  show((Rank<Pair<int, uint> >::value * 10 + Rank<Pair<uint> >::value)); // CHECK: undef, i32 67,
  show(Rank<Texture2D>::value); // CHECK: undef, i32 8,
  show(Rank<__decltype(halve)>::value); // CHECK: undef, i32 98,

  Codec<int> first;
  Codec<int2> second;
  Codec<bool> third;
  Codec<uint> fourth;
  Codec<float> fifth;
  show(first.id() * 1000 + second.id() * 100 + third.id() * 10 + fourth.id()); // CHECK: undef, i32 1234,
  show(first.scaled<7>() * fifth.scaled<2>()); // CHECK: undef, i32 -14,
  Codec<int>::Copy copy = { 6 };
  show(copy.extra); // CHECK: undef, i32 6,

  show(sizeof(Spread<>)); // CHECK: undef, i32 12,
  show(Outer<int>::Inner<int>::value * 10 + Outer<uint>::Inner<int>::value); // CHECK: undef, i32 21,
  show(twiceDeclared(1.0f)); // CHECK: undef, i32 2,
  Chain<3> chain;
  chain.link = Chain<3>::Length;
  show(chain.link); // CHECK: undef, i32 3,
  show(choose<1>()); // CHECK: undef, i32 2,
  Apply<vector> applied;
  show(sizeof(__decltype(applied)::Type)); // CHECK: undef, i32 12,

  const int fixed = 1;
  int items[2];
  show(IsInt<__decltype(declared<int>())>::value); // CHECK: undef, i32 1,
  show(Rank<__decltype(fixed)>::value); // CHECK: undef, i32 3,
  show(IsInt<__decltype(items[0])>::value); // CHECK: undef, i32 0,
}
