// Beyond 32 records, those that share a register and a name are in the order of Microsoft's validator, not as declared.
// RUN: %hlslc -T vs_6_6 %s -Fo %t.dxil && %hlslc -dumpbin %t.dxil | FileCheck %s

// CHECK: ; WEIGHT 0 {{[xyz] }}
// CHECK-NEXT: ; WEIGHT 24 {{[xyz] }}
// CHECK-NEXT: ; WEIGHT 12 {{[xyz] }}
// CHECK-NEXT: ; WEIGHT 1 {{[xyz] }}
// CHECK-NEXT: ; WEIGHT 25 {{[xyz] }}
// CHECK-NEXT: ; WEIGHT 13 {{[xyz] }}
struct Weights { float near[12] : WEIGHT0; float middle[12] : WEIGHT12; float far[12] : WEIGHT24; };
Weights main(float weight : SCALE) { return (Weights)weight; }
