; A small branch becomes a select, but not one around a store.
; RUN: %hlslc --assemble -Vd --pass branches %s | FileCheck %s

@shared = addrspace(3) global i32 undef

; CHECK-LABEL: define i32 @small
; CHECK-NOT: br i1
; CHECK: [[CHOICE:%[a-z0-9]+]] = select i1 %c, i32 %more, i32 %x
; CHECK: ret i32 [[CHOICE]]
define i32 @small(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end
then:
  %more = add i32 %x, 1
  br label %end
end:
  %result = phi i32 [ %more, %then ], [ %x, %entry ]
  ret i32 %result
}

; CHECK-LABEL: define void @storing
; CHECK: br i1 %c, label %then
define void @storing(i1 %c) {
  br i1 %c, label %then, label %end
then:
  store i32 1, i32 addrspace(3)* @shared
  br label %end
end:
  ret void
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
