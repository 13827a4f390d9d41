// A method may be called on what is read-only, but may not change it.
// RUN: not %hlslc -T ps_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: not %hlslc -T ps_6_6 -spirv %s 2>&1 | FileCheck %s --implicit-check-not=error:
// RUN: %hlslc -T ps_6_6 -Wno-lost-write %s | FileCheck %s --check-prefix=COPIED
// COPIED: @dx.op.storeOutput
struct Counter {
  int count;
  int next() { return ++count; }
  int peek() { return count; }
  void add(inout int value) { value += count; }
  int sum(inout int value) { return value + count; }
};
static const Counter fixed = { 1 };
static const int limit = 4;
ConstantBuffer<Counter> constants;
StructuredBuffer<Counter> counters;
int supplied;
Counter current() { return counters[1]; }

int main(int start : START) : SV_Target {
  Counter own = { start }, other = { 2 };
  int total = fixed.peek() + constants.peek() + counters[0].peek() + own.sum(limit) + current().next();
  // CHECK: [[@LINE+1]]:12: error: the method changes its object, and cannot write to what is read-only [lost-write]
  total += fixed.next();
  // CHECK: [[@LINE+1]]:12: error: the method changes its object
  total += constants.next();
  // CHECK: [[@LINE+1]]:12: error: the method changes its object
  total += counters[0].next();
  // CHECK: [[@LINE+1]]:{{[0-9]+}}: error: the method changes its object, and cannot write to a choice
  total += (start > 0 ? own : other).next();
  // CHECK: [[@LINE+1]]:11: error: the method changes this argument, and cannot write to what is read-only
  own.add(limit);
  // CHECK: [[@LINE+1]]:11: error: the method changes this argument
  own.add(supplied);
  // CHECK: [[@LINE+1]]:11: error: the method changes this argument
  own.add(counters[0].count);
  return total;
}
