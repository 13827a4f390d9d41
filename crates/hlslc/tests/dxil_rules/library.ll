target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%struct.P = type { float }
%struct.A = type { i32 }
%dx.types.ResourceProperties = type { i32, i32 }
%dx.types.HitObject = type { i8* }
%dx.types.NodeHandle = type { i8* }
%dx.types.NodeInfo = type { i32, i32 }
%dx.types.NodeRecordHandle = type { i8* }
%dx.types.NodeRecordInfo = type { i32, i32 }
%struct.RaytracingAccelerationStructure = type { i32 }
%struct.RWByteAddressBuffer = type { i32 }
@as = external constant %dx.types.Handle, align 4
@b = external constant %dx.types.Handle, align 4
define void @hit(%struct.P* noalias nocapture %p, %struct.A* nocapture readonly %a) #0 {
  %1 = getelementptr inbounds %struct.A, %struct.A* %a, i32 0, i32 0
  %2 = load i32, i32* %1, align 4
  %3 = uitofp i32 %2 to float
  %4 = getelementptr inbounds %struct.P, %struct.P* %p, i32 0, i32 0
  store float %3, float* %4, align 4
  ret void
}
define void @call(%struct.A* noalias nocapture %a) #0 {
  %1 = call i32 @dx.op.allocateRayQuery2(i32 258, i32 1024, i32 1)
  %2 = call i1 @dx.op.rayQuery_Proceed.i1(i32 180, i32 %1)
  %3 = zext i1 %2 to i32
  %4 = getelementptr inbounds %struct.A, %struct.A* %a, i32 0, i32 0
  store i32 %3, i32* %4, align 4
  ret void
}
declare i32 @dx.op.allocateRayQuery2(i32, i32, i32) #0
declare i1 @dx.op.rayQuery_Proceed.i1(i32, i32) #0
define void @gen() #0 {
  %1 = alloca %struct.P, align 4
  %2 = load %dx.types.Handle, %dx.types.Handle* @as, align 4
  %3 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %2)
  %4 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %3, %dx.types.ResourceProperties { i32 16, i32 0 })
  %5 = call %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.P(i32 262, %dx.types.Handle %4, i32 0, i32 1, i32 0, i32 0, i32 0, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, float 0.000000e+00, %struct.P* %1)
  call void @dx.op.maybeReorderThread(i32 268, %dx.types.HitObject %5, i32 6, i32 2)
  %6 = load %dx.types.Handle, %dx.types.Handle* @b, align 4
  %7 = call %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32 160, %dx.types.Handle %6)
  %8 = call %dx.types.Handle @dx.op.annotateHandle(i32 216, %dx.types.Handle %7, %dx.types.ResourceProperties { i32 4107, i32 0 })
  %9 = call i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32 288, %dx.types.HitObject %5, i32 8)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %8, i32 0, i32 undef, i32 %9, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  call void @dx.op.barrierByMemoryType(i32 244, i32 1, i32 4)
  ret void
}
declare %dx.types.HitObject @dx.op.hitObject_TraceRay.struct.P(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %struct.P*) #0
declare void @dx.op.maybeReorderThread(i32, %dx.types.HitObject, i32, i32) #0
declare i32 @dx.op.hitObject_LoadLocalRootTableConstant(i32, %dx.types.HitObject, i32) #1
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #0
declare void @dx.op.barrierByMemoryType(i32, i32, i32) #2
define void @node() {
  %1 = call %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32 247, i32 0)
  %2 = call %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32 249, %dx.types.NodeHandle %1, %dx.types.NodeInfo { i32 6, i32 4 })
  %3 = call %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32 238, %dx.types.NodeHandle %2, i32 1, i1 true)
  %4 = call %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32 251, %dx.types.NodeRecordHandle %3, %dx.types.NodeRecordInfo { i32 38, i32 4 })
  call void @dx.op.outputComplete(i32 241, %dx.types.NodeRecordHandle %4)
  ret void
}
declare %dx.types.NodeRecordHandle @dx.op.annotateNodeRecordHandle(i32, %dx.types.NodeRecordHandle, %dx.types.NodeRecordInfo) #3
declare %dx.types.NodeHandle @dx.op.createNodeOutputHandle(i32, i32) #3
declare %dx.types.NodeHandle @dx.op.annotateNodeHandle(i32, %dx.types.NodeHandle, %dx.types.NodeInfo) #3
declare %dx.types.NodeRecordHandle @dx.op.allocateNodeOutputRecords(i32, %dx.types.NodeHandle, i32, i1) #0
declare void @dx.op.outputComplete(i32, %dx.types.NodeRecordHandle) #0
declare %dx.types.Handle @dx.op.createHandleForLib.dx.types.Handle(i32, %dx.types.Handle) #1
declare %dx.types.Handle @dx.op.annotateHandle(i32, %dx.types.Handle, %dx.types.ResourceProperties) #3
attributes #0 = { nounwind }
attributes #1 = { nounwind readonly }
attributes #2 = { noduplicate nounwind }
attributes #3 = { nounwind readnone }
!dx.version = !{!1}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.typeAnnotations = !{!9, !14}
!dx.dxrPayloadAnnotations = !{!23}
!dx.entryPoints = !{!26, !28, !31, !33, !35}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 9}
!3 = !{!4, !7, null, null}
!4 = !{!5}
!5 = !{i32 0, %struct.RaytracingAccelerationStructure* bitcast (%dx.types.Handle* @as to %struct.RaytracingAccelerationStructure*), !"as", i32 -1, i32 -1, i32 1, i32 16, i32 0, !6}
!6 = !{i32 0, i32 4}
!7 = !{!8}
!8 = !{i32 0, %struct.RWByteAddressBuffer* bitcast (%dx.types.Handle* @b to %struct.RWByteAddressBuffer*), !"b", i32 -1, i32 -1, i32 1, i32 11, i1 false, i1 false, i1 false, null}
!9 = !{i32 0, %struct.P undef, !10, %struct.A undef, !12}
!10 = !{i32 4, !11}
!11 = !{i32 6, !"f", i32 3, i32 0, i32 7, i32 9}
!12 = !{i32 4, !13}
!13 = !{i32 6, !"a", i32 3, i32 0, i32 7, i32 5}
!14 = !{i32 1, void (%struct.P*, %struct.A*)* @hit, !15, void (%struct.A*)* @call, !20, void ()* @gen, !21, void ()* @node, !22}
!15 = !{!16, !18, !19}
!16 = !{i32 1, !17, !17}
!17 = !{}
!18 = !{i32 2, !17, !17}
!19 = !{i32 0, !17, !17}
!20 = !{!16, !18}
!21 = !{!16}
!22 = !{!19}
!23 = !{i32 0, %struct.P undef, !24}
!24 = !{!25}
!25 = !{i32 0, i32 51}
!26 = !{null, !"", null, !3, !27}
!27 = !{i32 0, i64 8623489040}
!28 = !{void (%struct.A*)* @call, !"call", null, null, !29}
!29 = !{i32 8, i32 12, i32 6, i32 4, i32 5, !30}
!30 = !{i32 0}
!31 = !{void ()* @gen, !"gen", null, null, !32}
!32 = !{i32 8, i32 7, i32 5, !30}
!33 = !{void (%struct.P*, %struct.A*)* @hit, !"hit", null, null, !34}
!34 = !{i32 8, i32 10, i32 6, i32 4, i32 7, i32 4, i32 5, !30}
!35 = !{void ()* @node, !"node", null, null, !36}
!36 = !{i32 8, i32 15, i32 13, i32 3, i32 15, !37, i32 16, i32 -1, i32 20, !38, i32 21, !41, i32 4, !44, i32 5, !30}
!37 = !{!"node", i32 0}
!38 = !{!39}
!39 = !{i32 1, i32 33, i32 2, !40}
!40 = !{i32 0, i32 4, i32 2, i32 4}
!41 = !{!42}
!42 = !{i32 1, i32 6, i32 2, !40, i32 3, i32 0, i32 0, !43}
!43 = !{!"n", i32 0}
!44 = !{i32 1, i32 1, i32 1}
