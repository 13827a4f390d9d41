// RUN: not %hlslc -T cs_6_6 -E main %s 2>&1 | FileCheck %s --implicit-check-not=error:

template <typename T> struct Broken { using Type = typename T::Missing; };
template <typename T, typename = void> struct Probe {};
template <typename T> struct Probe<T, typename Broken<T>::Type> {};
// An error inside an instance is no mere failure to match.
// CHECK: [[@LINE-4]]:{{.*}} error: type 'int' has no members
static Probe<int> probe;

template <typename A, typename B> struct Either {};
template <typename T> struct Either<T, int> {};
template <typename T, int N> struct Either<vector<float, N>, T> {};
// CHECK: [[@LINE+1]]:{{.*}} error: several specialisations of this template fit equally well
static Either<float2, int> either;

// CHECK: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'twice'; it is declared only later
template <typename T> T quadruple(T value) { return 2 * twice(value); }
int twice(int value) { return 2 * value; }

struct Counter { int count; };
// CHECK: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'count'; a member of a base that depends
template <typename Base> struct Reader : Base { int read() { return count; } };

[numthreads(1, 1, 1)]
void main() {
  Reader<Counter> reader = { quadruple(1) };
  reader.read();
}
