// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

// `Store` writes a computed matrix in the orientation of its first matrix operand. An intrinsic's result has none.

RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
  row_major int2x2 rows = { 1, 2, 3, 4 };
  column_major int2x2 columns = { 10, 20, 30, 40 };

  // CHECK: i32 0, i32 undef, i32 2, i32 3, i32 4, i32 5,
  bytes.Store(0, 1 + rows);
  // CHECK: i32 16, i32 undef, i32 11, i32 22, i32 33, i32 44,
  bytes.Store(16, rows + columns);
  // CHECK: i32 32, i32 undef, i32 11, i32 33, i32 22, i32 44,
  bytes.Store(32, columns + rows);
  // CHECK: i32 48, i32 undef, i32 -1, i32 -2, i32 -3, i32 -4,
  bytes.Store(48, -rows);
  // CHECK: i32 64, i32 undef, i32 1, i32 3, i32 2, i32 4,
  bytes.Store(64, abs(rows));
  // CHECK: i32 80, i32 undef, i32 2, i32 4, i32 6, i32 8,
  bytes.Store(80, rows *= 2);
}
