; What both arms compute moves before the branch, but not a read of memory that may change.
; RUN: %hlslc --assemble -Vd --pass hoist %s | FileCheck %s

@shared = addrspace(3) global i32 undef

; CHECK-LABEL: define i32 @both
; CHECK: [[SUM:%[a-z0-9]+]] = add i32 %x, 1
; CHECK-NEXT: [[SQUARE:%[a-z0-9]+]] = mul i32 [[SUM]], [[SUM]]
; CHECK-NEXT: br i1 %c
; CHECK: store i32 [[SUM]]
; CHECK-NEXT: load i32
; CHECK-NEXT: xor i32 {{.*}}, [[SQUARE]]
; CHECK: load i32
; CHECK-NEXT: xor i32 {{.*}}, [[SQUARE]]
define i32 @both(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %sum = add i32 %x, 1
  %square = mul i32 %sum, %sum
  store i32 %sum, i32 addrspace(3)* @shared
  %new = load i32, i32 addrspace(3)* @shared
  %first = xor i32 %new, %square
  ret i32 %first
else:
  %old = load i32, i32 addrspace(3)* @shared
  %again = add i32 %x, 1
  %same = mul i32 %again, %again
  %second = xor i32 %old, %same
  ret i32 %second
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
