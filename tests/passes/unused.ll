; What nothing needs goes, even if it feeds itself round a loop. A store to shared memory stays.
; RUN: %hlslc --assemble -Vd --pass unused %s | FileCheck %s

@shared = addrspace(3) global i32 undef

; CHECK: define void @count
; CHECK-NOT: %idle
; CHECK: store i32 %counter
; CHECK-NOT: %idle
; CHECK: ret void
define void @count(i32 %limit) {
entry:
  br label %loop
loop:
  %idle = phi i32 [ 1, %entry ], [ %idleNext, %loop ]
  %counter = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %counter, i32 addrspace(3)* @shared
  %idleNext = mul i32 %idle, 3
  %next = add i32 %counter, 1
  %goesOn = icmp ult i32 %next, %limit
  br i1 %goesOn, label %loop, label %end
end:
  ret void
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
