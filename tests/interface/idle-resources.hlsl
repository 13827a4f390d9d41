// A resource whose value cannot matter takes no register, as in DXC.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s --implicit-check-not idle
// RUN: %hlslc -T cs_6_0 -Zi -Qembed_debug %s -Fo %t.dxil

// CHECK: ; Resource Bindings:
// CHECK: ; inSharedArray {{.*}} t0
// CHECK: ; beforeBarrier {{.*}} t1
// CHECK: ; withDeadRead {{.*}} t2
// CHECK: ; numbers {{.*}} t3

Buffer<uint> idleSum, idleLogic, idleQuotient, idleComparison, idleCondition, idleBranch, idleSelect, idleShift;
Buffer<float> idleFloat;
Buffer<uint> idleStatic, idleScalar, idleOutput, idleOverwritten, idleLocal;
Buffer<uint> inSharedArray, beforeBarrier, withDeadRead, numbers;
RWBuffer<uint> results;

static groupshared uint hidden[4];
groupshared uint single, fetched, unread[4], twice[4], fenced[4], ignored;

uint arithmetic(uint t, uint j) {
  uint a = idleSum[t], b = idleLogic[t], c = idleQuotient[t], d = idleComparison[t];
  float f = idleFloat[t];
  uint sums = (a + j) - (a + 2) + (a * 3 - a * 2 - a), logic = (b & ~b) + ((b | j) & j) + ((b ^ j) ^ b);
  return sums + logic + c / c + c % c + (d + 1 == d) + (idleShift[t] << 16 << 16) + uint(f / f) + (f < f);
}

uint conditions(uint t, uint j) {
  bool far = j > 5, other = idleCondition[t] > 3;
  uint chosen = idleSelect[t];
  return (far && other && j < 3) + (!far && idleBranch[t] > 1 && far) + (far ? (!far ? chosen : 1) : 2);
}

void fetch(out uint value) { value = idleOutput[0]; }

uint stores(uint t, uint j) {
  hidden[t] = idleStatic[t];
  single = idleScalar[t];
  fetch(fetched);
  twice[t] = idleOverwritten[t];
  twice[t] = j;
  uint local[4] = { j, j, j, j };
  local[t] = idleLocal[t];
  local[t] = 1;

  unread[t] = inSharedArray[t];
  fenced[t] = beforeBarrier[t];
  ignored = withDeadRead[t];
  GroupMemoryBarrierWithGroupSync();
  fenced[t] = j;
  return twice[j] + local[j] + ignored * 0;
}

[numthreads(4, 1, 1)]
void main(uint t : SV_GroupIndex) {
  uint j = numbers[t];
  results[t] = arithmetic(t, j) + conditions(t, j) + stores(t, j);
}
