// A literal just beside a tie between two halves is rounded once. Its nearest double is the tie itself.
// RUN: %hlslc -T ps_6_6 -enable-16bit-types %s | FileCheck %s
// CHECK: i8 0, half 0xH3C01)
// CHECK: i8 1, half 0xH3C00)
// CHECK: i8 2, half 0xH3C01)
// CHECK: i8 3, half 0xH3C02)
half4 main() : SV_Target {
  return half4(1.00048828125000001h, 1.00048828125h, 0.100146484374999999e1h, 001.001464843750h);
}
