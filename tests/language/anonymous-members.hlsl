// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// A struct without a name or a variable is a field, whose members are named as the outer struct's own.
struct Outer {
  uint first;
  struct {
    uint second;
    struct { uint third; };
  };
  uint last;

  uint sum() { return second + third; }
};
struct Derived : Outer {};

RWStructuredBuffer<Derived> results;

[numthreads(1, 1, 1)]
void main() {
  Outer outer = { 1, 20, 300, 4000 };
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 0, i32 8, i32 320,
  results[0].third = outer.sum();
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 1, i32 12, i32 4020,
  results[1].last = outer.second + outer.last;
}
