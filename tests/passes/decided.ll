; A path that knows the outcome of a branch skips it, but only to where all lanes meet, and not inside a loop.
; RUN: %hlslc --assemble -Vd --pass decided %s | FileCheck %s

@shared = addrspace(3) global i32 undef

; CHECK-LABEL: define i32 @either
; CHECK: br i1 %a, label %end, label %second
; CHECK: phi i1 [ %b, %second ]{{$}}
; CHECK: phi i32 [ 1, %test ], [ 2, %work ], [ 1, %entry ]
define i32 @either(i1 %a, i1 %b) {
entry:
  br i1 %a, label %test, label %second
second:
  br label %test
test:
  %c = phi i1 [ true, %entry ], [ %b, %second ]
  br i1 %c, label %end, label %work
work:
  store i32 1, i32 addrspace(3)* @shared
  br label %end
end:
  %result = phi i32 [ 1, %test ], [ 2, %work ]
  ret i32 %result
}

; The lanes of both paths must do the work together.
; CHECK-LABEL: define void @together
; CHECK: br i1 %a, label %test, label %second
define void @together(i1 %a, i1 %b) {
entry:
  br i1 %a, label %test, label %second
second:
  br label %test
test:
  %c = phi i1 [ true, %entry ], [ %b, %second ]
  br i1 %c, label %work, label %end
work:
  store i32 1, i32 addrspace(3)* @shared
  br label %end
end:
  ret void
}

; CHECK-LABEL: define i1 @used_later
; CHECK: br i1 %a, label %test, label %second
define i1 @used_later(i1 %a, i1 %b) {
entry:
  br i1 %a, label %test, label %second
second:
  br label %test
test:
  %c = phi i1 [ true, %entry ], [ %b, %second ]
  br i1 %c, label %end, label %work
work:
  store i32 1, i32 addrspace(3)* @shared
  br label %end
end:
  ret i1 %c
}

; CHECK-LABEL: define void @in_loop
; CHECK: br i1 %a, label %test, label %second
define void @in_loop(i1 %a, i1 %b) {
entry:
  br label %head
head:
  br i1 %a, label %test, label %second
second:
  br label %test
test:
  %c = phi i1 [ true, %head ], [ %b, %second ]
  br i1 %c, label %end, label %head
end:
  ret void
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
