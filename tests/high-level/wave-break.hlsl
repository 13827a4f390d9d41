// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s

// The wave operation has to stay inside the loop, though its block leaves it.

// CHECK: @"dx.hl.op.wave.
// CHECK: [[ALWAYS:%[0-9]+]] = call i1 @dx.break()
// CHECK-NEXT: br i1 [[ALWAYS]], {{.*}}, !dx.break.br
uint main(uint lane : LANE) : SV_Target {
    uint sum = 0;
    for (uint i = 0;; i++) {
        if (i == lane) {
            sum = WaveActiveSum(lane);
            break;
        }
    }
    return sum;
}
