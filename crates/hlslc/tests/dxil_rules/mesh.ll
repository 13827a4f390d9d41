target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%struct.P = type { i32 }
define void @main() {
  %1 = call %struct.P* @dx.op.getMeshPayload.struct.P(i32 170)
  %2 = getelementptr %struct.P, %struct.P* %1, i32 0, i32 0
  %3 = load i32, i32* %2, align 4
  call void @dx.op.setMeshOutputCounts(i32 168, i32 %3, i32 1)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 0, float 1.000000e+00, i32 0)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 1, float 1.000000e+00, i32 0)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 2, float 1.000000e+00, i32 0)
  call void @dx.op.storeVertexOutput.f32(i32 171, i32 0, i32 0, i8 3, float 1.000000e+00, i32 0)
  call void @dx.op.storePrimitiveOutput.i32(i32 172, i32 0, i32 0, i8 0, i32 1, i32 0)
  ret void
}
declare %struct.P* @dx.op.getMeshPayload.struct.P(i32) #0
declare void @dx.op.setMeshOutputCounts(i32, i32, i32) #1
declare void @dx.op.storeVertexOutput.f32(i32, i32, i32, i8, float, i32) #1
declare void @dx.op.storePrimitiveOutput.i32(i32, i32, i32, i8, i32, i32) #1
attributes #0 = { nounwind readonly }
attributes #1 = { nounwind }
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.entryPoints = !{!5}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 9}
!3 = !{!"ms", i32 6, i32 5}
!5 = !{void ()* @main, !"main", !6, null, !14}
!6 = !{null, !7, !11}
!7 = !{!8}
!8 = !{i32 0, !"SV_Position", i8 9, i8 3, !9, i8 4, i32 1, i8 4, i32 0, i8 0, !10}
!9 = !{i32 0}
!10 = !{i32 3, i32 15}
!11 = !{!12}
!12 = !{i32 0, !"SV_CullPrimitive", i8 1, i8 30, !9, i8 1, i32 1, i8 1, i32 -1, i8 -1, !13}
!13 = !{i32 3, i32 1}
!14 = !{i32 9, !15}
!15 = !{!16, i32 3, i32 5, i32 1, i32 4}
!16 = !{i32 2, i32 1, i32 1}
