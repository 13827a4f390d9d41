// RUN: %hlslc -T ps_6_0 -E skipping %s | FileCheck %s --check-prefix=PINNED
// RUN: %hlslc -T ps_6_0 -E skipping -fcgl %s | FileCheck %s --check-prefix=HIGH
// RUN: %hlslc -T ps_6_0 -E bare %s | FileCheck %s --check-prefix=BARE --implicit-check-not=dx.break
// RUN: %hlslc -T ps_6_0 -E elsewhere -fcgl %s | FileCheck %s --check-prefix=ELSEWHERE --implicit-check-not=dx.break
// RUN: %hlslc -T ps_6_0 -E searching %s | FileCheck %s --check-prefix=SEARCH --implicit-check-not=switch

// Both levels pin a `return`, though no branch is around it.
// PINNED: [[ZERO:%[0-9]+]] = load i32, {{.*}}@dx.break.cond
// PINNED: @dx.op.waveAllOp
// PINNED: icmp eq i32 [[ZERO]], 0
// HIGH: [[ALWAYS:%[0-9]+]] = call i1 @dx.break()
// HIGH-NEXT: br i1 [[ALWAYS]], {{.*}}, !dx.break.br
uint skipping(uint id : ID) : SV_Target {
  for (uint turn = 0;; turn++) {
    if (turn < id) continue;
    return WaveActiveCountBits(turn > 2);
  }
}

// Nothing runs between the test and the way out.
// BARE: @dx.op.waveActiveOp
uint bare(uint id : ID) : SV_Target {
  uint least;
  while (true) {
    least = WaveActiveMin(id);
    if (least == id) break;
  }
  return least;
}

// ELSEWHERE: dx.hl.op.wave
uint elsewhere(uint id : ID) : SV_Target {
  for (; id < 99; id *= 3)
    if (id % 7 == 0) break;
  return WaveActiveMax(id);
}

// A switch that goes on with its loop becomes branches, for which translators can find a structure.
// SEARCH: icmp eq i32 %{{.*}}, 21
Buffer<uint> cells;
uint searching(uint at : AT) : SV_Target {
  for (;; at++) {
    switch (cells[at]) {
      case 20: at = cells[0]; break;
      case 21: break;
      default: continue;
    }
    return at;
  }
}
