// RUN: %hlslc -T cs_6_6 -E main %s | FileCheck %s

RWBuffer<uint> results;

[numthreads(8, 8, 1)]
void main(uint lane : SV_GroupIndex) {
  // CHECK: @dx.op.waveActiveOp.i32({{.*}}, i8 3, i8 1)
  results[0] = WaveActiveMax(lane);
  // CHECK: @dx.op.waveActiveOp.i32({{.*}}, i8 2, i8 0)
  results[1] = WaveActiveMin((int)lane);
  // CHECK: @dx.op.wavePrefixOp.f32({{.*}}, i8 1, i8 0)
  results[2] = WavePrefixProduct((float)lane);
  // CHECK: @dx.op.waveActiveBit.i32({{.*}}, i8 2)
  results[3] = WaveActiveBitXor(lane);
  // CHECK: @dx.op.waveMultiPrefixOp.i32({{.*}}, i32 1, i32 2, i32 3, i32 4, i8 4, i8 1)
  results[4] = WaveMultiPrefixProduct(lane, uint4(1, 2, 3, 4));
  // CHECK: @dx.op.quadOp.i32({{.*}}, i8 1)
  results[5] = QuadReadAcrossY(lane);
  // CHECK: @dx.op.waveMatch.i32
  // CHECK: @dx.op.waveMatch.i32
  // CHECK: and i32
  results[6] = WaveMatch(uint2(lane, lane / 2)).y;
  // Before shader model 6.7, a quad votes by reading the other three lanes.
  // CHECK-COUNT-3: @dx.op.quadOp.i32
  results[7] = QuadAll(lane > 2);
  // CHECK: @dx.op.barrier(i32 80, i32 11)
  AllMemoryBarrierWithGroupSync();
  // CHECK: @dx.op.barrier(i32 80, i32 8)
  GroupMemoryBarrier();
}
