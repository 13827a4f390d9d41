; Control flow that no HLSL gives rise to.
; RUN: not %hlslc --assemble %s 2>&1 | FileCheck %s
; RUN: %hlslc --assemble -Vd %s -Fo %t.dxil
; RUN: not %hlslc --validate %t.dxil 2>&1 | FileCheck %s --check-prefix=CONTAINER
; CONTAINER: [irreducible-flow]
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

define void @main() {
  %lane = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  %isFirst = icmp eq i32 %lane, 0
  br i1 %isFirst, label %left, label %right
left:
  br i1 %isFirst, label %right, label %end
right:
  br i1 %isFirst, label %left, label %end
; CHECK: flow.ll:{{[0-9]+}}:3: error: a loop has more than one entry
end:
  ret void
}

declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) nounwind readnone

!dx.version = !{!{i32 1, i32 0}}
!dx.valver = !{!{i32 1, i32 9}}
!dx.shaderModel = !{!{!"cs", i32 6, i32 0}}
!dx.entryPoints = !{!{void ()* @main, !"main", null, null, !{i32 4, !{i32 1, i32 1, i32 1}}}}
