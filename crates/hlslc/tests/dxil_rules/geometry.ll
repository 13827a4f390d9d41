target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
define void @main() {
  call void @dx.op.cutStream(i32 98, i8 0)
  ret void
}
declare void @dx.op.cutStream(i32, i8) #0
attributes #0 = { nounwind }
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!5}
!1 = !{i32 1, i32 0}
!2 = !{i32 1, i32 9}
!3 = !{!"gs", i32 6, i32 0}
!5 = !{void ()* @main, !"main", !6, null, !10}
!6 = !{!7, !7, null}
!7 = !{!8}
!8 = !{i32 0, !"P", i8 9, i8 0, !9, i8 2, i32 1, i8 2, i32 0, i8 0, null}
!9 = !{i32 0}
!10 = !{i32 1, !11}
!11 = !{i32 2, i32 7, i32 1, i32 3, i32 1}
