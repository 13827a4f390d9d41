// An unsigned enumerator with its top bit set is not negative.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// CHECK: i8 0, i32 8)
// CHECK: i8 1, i32 1)
// CHECK: i8 2, i32 -2147483648)
// CHECK: i8 3, i32 4)
enum Flags { Top = 1ull << 63, AboveTop };
enum Signed { Minus = -1ll };
uint4 main() : SV_Target { return uint4(sizeof(Flags), (double)Top > 0, (uint64_t)AboveTop >> 32, sizeof(Signed)); }
