; Instructions that LLVM allows and DXIL does not. Each error is on the line of its instruction.
; RUN: not %hlslc --assemble %s 2>&1 | FileCheck %s
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

@shared = addrspace(3) global [4 x i32] undef, align 4

define void @main() {
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
; CHECK: instructions.ll:[[@LINE+1]]:3: error: an integer is divided by zero
  %quotient = udiv i32 %lane, 0
; CHECK: instructions.ll:[[@LINE+1]]:3: error: {{.*}}`i8`
  %byte = trunc i32 %lane to i8
; CHECK: instructions.ll:[[@LINE+1]]:3: error: a constant index lies outside its array
  %past = getelementptr [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 4
  store i32 %quotient, i32 addrspace(3)* %past, align 4
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) nounwind readnone

!dx.version = !{!{i32 1, i32 0}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"cs", i32 6, i32 0}}
!dx.entryPoints = !{!{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}}
