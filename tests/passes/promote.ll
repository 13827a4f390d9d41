; A variable becomes a phi, and an array with a variable index stays in memory.
; RUN: %hlslc --assemble -Vd --pass promote %s | FileCheck %s

; CHECK-LABEL: define i32 @scalar
; CHECK-NOT: {{load|store}}
; CHECK: [[PHI:%[a-z0-9]+]] = phi i32
; CHECK-DAG: [ 1, %entry ]
; CHECK-DAG: [ %x, %then ]
; CHECK-NEXT: ret i32 [[PHI]]
define i32 @scalar(i1 %c, i32 %x) {
entry:
  %variable = alloca i32
  store i32 1, i32* %variable
  br i1 %c, label %then, label %end
then:
  store i32 %x, i32* %variable
  br label %end
end:
  %value = load i32, i32* %variable
  ret i32 %value
}

; CHECK-LABEL: define i32 @indexed
; CHECK: store i32 7
; CHECK: %value = load i32
define i32 @indexed(i32 %i) {
  %array = alloca [4 x i32]
  %element = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 %i
  store i32 7, i32* %element
  %first = getelementptr [4 x i32], [4 x i32]* %array, i32 0, i32 0
  %value = load i32, i32* %first
  ret i32 %value
}

!dx.version = !{!{i32 1, i32 3}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"lib", i32 6, i32 3}}
!dx.entryPoints = !{!{null, !"", null, null, null}}
