// RUN: %hlslc -T ps_6_1 -E main -D ROWS=30 %s | FileCheck %s --check-prefix=FITS
// RUN: not %hlslc -T ps_6_1 -E main -D ROWS=31 %s 2>&1 | FileCheck %s

// FITS: @dx.op.viewID.i32
// CHECK: error: the inputs leave no register for `SV_ViewID`
float main(float4 many[ROWS] : MANY, uint last : LAST, uint view : SV_ViewID) : SV_Target {
    return many[view].x + last;
}
