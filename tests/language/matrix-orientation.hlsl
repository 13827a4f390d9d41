// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// A keyword wins over the pragma, and a typedef keeps the one it was written under. Neither reaches through a
// template argument.

typedef column_major int2x2 Columns;
#pragma pack_matrix(row_major)
typedef int2x2 Rows;
template <typename T> struct Holder { T held; };
struct Matrices { int2x2 plain; Columns columns; Holder<int2x2> holder; };
#pragma pack_matrix(column_major)
struct Later { Rows rows; };

RWStructuredBuffer<Matrices> matrices;
RWStructuredBuffer<Later> later;
RWStructuredBuffer<Rows> bare;

[numthreads(1, 1, 1)]
void main() {
  matrices[0].plain = int2x2(10, 11, 12, 13); // CHECK: i32 10, i32 11, i32 12, i32 13
  matrices[1].columns = int2x2(20, 21, 22, 23); // CHECK: i32 20, i32 22, i32 21, i32 23
  matrices[2].holder.held = int2x2(30, 31, 32, 33); // CHECK: i32 30, i32 32, i32 31, i32 33
  later[0].rows = int2x2(40, 41, 42, 43); // CHECK: i32 40, i32 41, i32 42, i32 43
  bare[0] = int2x2(50, 51, 52, 53); // CHECK: i32 50, i32 52, i32 51, i32 53
}
