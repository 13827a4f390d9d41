; An error in a listing is shown as one in HLSL is, and nothing is written.
; RUN: not %hlslc --assemble %s -Fo %t.dxil 2>&1 | FileCheck %s
; RUN: not %hlslc --assemble %s --pass none 2>&1 | FileCheck %s --check-prefix=PASS
; PASS: no pass is called 'none'; there are promote,

define float @twice(i32 %x) {
; CHECK: error.ll:[[@LINE+1]]:21: error: '%x' has the type 'i32', not 'float' [malformed-module]
  %sum = fadd float %x, 1.0
  ret float %sum
}
