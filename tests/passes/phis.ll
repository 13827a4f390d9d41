; A phi of one value and itself is that value. A counter is not.
; RUN: %hlslc --assemble -Vd --pass phis %s | FileCheck %s

; CHECK: %next = add i32 %counter, %step
; CHECK: ret i32 %next
define i32 @count(i32 %step) {
entry:
  br label %loop
loop:
  %same = phi i32 [ %step, %entry ], [ %same, %loop ]
  %counter = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %counter, %same
  %goesOn = icmp ult i32 %next, 100
  br i1 %goesOn, label %loop, label %end
end:
  ret i32 %next
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
