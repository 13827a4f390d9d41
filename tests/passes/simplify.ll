; Constants fold, a known branch is decided, and an equal instruction is reused.
; RUN: %hlslc --assemble -Vd --pass simplify %s | FileCheck %s

; CHECK: [[SUM:%[a-z0-9]+]] = add i32 %x, 42
; CHECK-NOT: br i1
; CHECK: mul i32 [[SUM]], [[SUM]]
; CHECK-NOT: ret i32 0
define i32 @square(i32 %x) {
  %answer = mul i32 6, 7
  %sum = add i32 %x, %answer
  %isRight = icmp eq i32 %answer, 42
  br i1 %isRight, label %right, label %wrong
right:
  %again = add i32 %x, 42
  %square = mul i32 %sum, %again
  ret i32 %square
wrong:
  ret i32 0
}

; CHECK-LABEL: define i32 @shared_labels
; CHECK: phi i32 [ %x, %test ], [ 3, %entry ]{{$}}
define i32 @shared_labels(i1 %c, i32 %x) {
entry:
  br i1 %c, label %test, label %end
test:
  switch i32 1, label %other [
    i32 1, label %end
    i32 2, label %end
  ]
other:
  br label %end
end:
  %result = phi i32 [ %x, %test ], [ %x, %test ], [ 2, %other ], [ 3, %entry ]
  ret i32 %result
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
