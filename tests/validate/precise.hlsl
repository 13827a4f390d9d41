// RUN: %hlslc -T ps_6_6 -E stored -Gis %s | FileCheck %s --check-prefix=STORED
// RUN: not %hlslc -T ps_6_6 -E computed -Gis %s 2>&1 | FileCheck %s --check-prefix=COMPUTED
// RUN: %hlslc -T ps_6_6 -E computed -Gis -enable-16bit-types %s | FileCheck %s --check-prefix=NATIVE

// An operation with a minimum-precision operand may not be marked precise.

// STORED: fmul half
// STORED: @dx.op.storeOutput.f16({{.*}})  ; StoreOutput
min16float stored(min16float value : VALUE) : SV_Target { return value * value; }

// COMPUTED: precise.hlsl:[[@LINE+2]]:{{.*}}error: {{.*}}[precise-minimum-precision]
// NATIVE: @dx.op.unary.f16({{.*}}), !dx.precise
min16float computed(min16float value : VALUE) : SV_Target { return sin(value); }
