target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
@g = external addrspace(3) global [4 x i32], align 4
define void @main() {
  %1 = call i32 @dx.op.flattenedThreadIdInGroup.i32(i32 96)
  br label %2
  %3 = getelementptr [4 x i32], [4 x i32] addrspace(3)* @g, i32 0, i32 %1
  %4 = atomicrmw add i32 addrspace(3)* %3, i32 1 seq_cst
  call void @dx.op.barrier(i32 80, i32 9)
  %5 = load i32, i32 addrspace(3)* getelementptr inbounds ([4 x i32], [4 x i32] addrspace(3)* @g, i32 0, i32 1), align 4
  %6 = udiv i32 %5, %1
  %7 = uitofp i32 %6 to float
  %8 = call float @dx.op.unary.f32(i32 83, float %7)
  %9 = fcmp fast une float %8, 0.000000e+00
  br i1 %9, label %10, label %11
  br label %2, !llvm.loop !8
  ret void
}
declare i32 @dx.op.flattenedThreadIdInGroup.i32(i32) #0
declare float @dx.op.unary.f32(i32, float) #0
declare void @dx.op.barrier(i32, i32) #1
attributes #0 = { nounwind readnone }
attributes #1 = { noduplicate nounwind }
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!4}
!1 = !{i32 1, i32 6}
!2 = !{i32 1, i32 9}
!3 = !{!"cs", i32 6, i32 6}
!4 = !{void ()* @main, !"main", null, null, !5}
!5 = !{i32 4, !6, i32 11, !7}
!6 = !{i32 4, i32 2, i32 1}
!7 = !{i32 32}
!8 = distinct !{!8, !9}
!9 = !{!"llvm.loop.unroll.disable"}
