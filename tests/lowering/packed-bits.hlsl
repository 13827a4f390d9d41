// RUN: %hlslc -T ps_6_6 -E main %s | FileCheck %s

// Bits that are moved one at a time, but all by the same distance, move together.

// CHECK: [[MOVED:%[0-9]+]] = shl i32 %{{[0-9]+}}, 5
// CHECK-NEXT: [[FIELD:%[0-9]+]] = and i32 [[MOVED]], 1920
// CHECK-NEXT: [[JOINED:%[0-9]+]] = or i32 %{{[0-9]+}}, [[FIELD]]
// CHECK-NEXT: @dx.op.storeOutput.i32({{.*}}, i32 [[JOINED]])
uint main(uint word : WORD, int value : VALUE) : SV_Target {
  [unroll] for (uint bit = 2; bit < 6; bit++) word |= ((value >> bit) & 1) << (bit + 5);
  return word;
}
