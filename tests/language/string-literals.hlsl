// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

template <typename T, int N> int lengthOf(const T text[N]) { return N - 1; }
template <typename T> bool isNewline(T character) { return character == '\n'; }

RWStructuredBuffer<uint> results;
uint position;

// CHECK: constant [4 x i32] [i32 97, i32 98, i32 99, i32 0]
[numthreads(1, 1, 1)]
void main() {
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 0, i32 0, i32 5,
  results[0] = lengthOf("he" "llo");
  // CHECK: @dx.op.rawBufferStore.i32({{.*}}, i32 1, i32 0, i32 1,
  results[1] = isNewline("a\nb"[1]);
  results[2] = "abc"[position];
}
