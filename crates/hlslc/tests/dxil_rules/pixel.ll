target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"
%dx.types.Handle = type { i8* }
%dx.types.Dimensions = type { i32, i32, i32, i32 }
%dx.types.CBufRet.f32 = type { float, float, float, float }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%dx.types.ResRet.i32 = type { i32, i32, i32, i32, i32 }
%"class.Texture2D<float>" = type { float, %"class.Texture2D<float>::mips_type" }
%"class.Texture2D<float>::mips_type" = type { i32 }
%"class.Texture2DMS<float, 0>" = type { float, %"class.Texture2DMS<float, 0>::sample_type" }
%"class.Texture2DMS<float, 0>::sample_type" = type { i32 }
%"class.RWTexture2D<float>" = type { float }
%"class.RWStructuredBuffer<unsigned int>" = type { i32 }
%"class.RWBuffer<unsigned int>" = type { i32 }
%C = type { float, [2 x float] }
%struct.SamplerState = type { i32 }
%struct.SamplerComparisonState = type { i32 }
define void @main() {
  %1 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 2, i32 2, i1 false)
  %2 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %3 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %4 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 1, i32 1, i1 false)
  %5 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)
  %6 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 1, i32 1, i1 false)
  %7 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 3, i32 0, i32 0, i1 false)
  %8 = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 2, i32 0, i32 0, i1 false)
  %9 = call float @dx.op.loadInput.f32(i32 4, i32 0, i32 0, i8 0, i32 undef)
  %10 = call i32 @dx.op.loadInput.i32(i32 4, i32 1, i32 0, i8 0, i32 undef)
  %11 = call i32 @dx.op.coverage.i32(i32 91)
  %12 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %5, i32 0)
  %13 = extractvalue %dx.types.Dimensions %12, 0
  %14 = extractvalue %dx.types.Dimensions %12, 1
  %15 = call %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32 59, %dx.types.Handle %8, i32 0)
  %16 = extractvalue %dx.types.CBufRet.f32 %15, 0
  %17 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %3, i32 undef, i32 %11, i32 %11, i32 undef, i32 undef, i32 undef, i32 undef)
  %18 = extractvalue %dx.types.ResRet.f32 %17, 0
  call void @dx.op.textureStore.f32(i32 67, %dx.types.Handle %3, i32 %10, i32 %10, i32 undef, float %18, float %18, float %18, float %18, i8 15)
  %19 = call %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32 139, %dx.types.Handle %2, i32 %13, i32 0, i8 1, i32 4)
  %20 = extractvalue %dx.types.ResRet.i32 %19, 0
  %21 = call i32 @dx.op.bufferUpdateCounter(i32 70, %dx.types.Handle %2, i8 1)
  call void @dx.op.rawBufferStore.i32(i32 140, %dx.types.Handle %2, i32 %21, i32 0, i32 %20, i32 undef, i32 undef, i32 undef, i8 1, i32 4)
  %22 = call %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle %1, i32 %14, i32 undef)
  %23 = extractvalue %dx.types.ResRet.i32 %22, 0
  call void @dx.op.bufferStore.i32(i32 69, %dx.types.Handle %1, i32 %10, i32 undef, i32 %23, i32 %23, i32 %23, i32 %23, i8 15)
  %24 = call i32 @dx.op.atomicBinOp.i32(i32 78, %dx.types.Handle %1, i32 0, i32 0, i32 undef, i32 undef, i32 1)
  %25 = call %dx.types.Dimensions @dx.op.getDimensions(i32 72, %dx.types.Handle %2, i32 undef)
  %26 = extractvalue %dx.types.Dimensions %25, 0
  %27 = call %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32 61, %dx.types.Handle %5, %dx.types.Handle %7, float %9, float %9, float undef, float undef, i32 3, i32 4, i32 undef, float 2.000000e+00, float 0.000000e+00)
  %28 = extractvalue %dx.types.ResRet.f32 %27, 4
  %29 = call i1 @dx.op.checkAccessFullyMapped.i32(i32 71, i32 %28)
  %30 = extractvalue %dx.types.ResRet.f32 %27, 0
  br i1 %29, label %31, label %34, !dx.controlflow.hints !46
  %32 = call %dx.types.ResRet.f32 @dx.op.sampleCmp.f32(i32 64, %dx.types.Handle %5, %dx.types.Handle %6, float %9, float %9, float undef, float undef, i32 0, i32 0, i32 undef, float %30, float undef)
  %33 = extractvalue %dx.types.ResRet.f32 %32, 0
  br label %34
  %35 = phi float [ %33, %31 ], [ %30, %0 ]
  %36 = call %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32 66, %dx.types.Handle %4, i32 5, i32 %26, i32 %26, i32 undef, i32 undef, i32 undef, i32 undef)
  %37 = extractvalue %dx.types.ResRet.f32 %36, 0
  %38 = call %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32 73, %dx.types.Handle %5, %dx.types.Handle %7, float %35, float %35, float undef, float undef, i32 0, i32 0, i32 0)
  %39 = extractvalue %dx.types.ResRet.f32 %38, 0
  %40 = fadd fast float %37, %39
  %41 = call float @dx.op.calculateLOD.f32(i32 81, %dx.types.Handle %5, %dx.types.Handle %7, float %9, float %9, float undef, i1 true)
  %42 = fadd fast float %40, %41
  %43 = call float @dx.op.evalCentroid.f32(i32 89, i32 0, i32 0, i8 0)
  %44 = call float @dx.op.unary.f32(i32 16, float %43)
  %45 = fadd fast float %42, %44
  call void @dx.op.storeOutput.f32(i32 5, i32 0, i32 0, i8 0, float %45)
  call void @dx.op.storeOutput.f32(i32 5, i32 1, i32 0, i8 0, float %16)
  ret void
}
declare float @dx.op.loadInput.f32(i32, i32, i32, i8, i32) #0
declare i32 @dx.op.loadInput.i32(i32, i32, i32, i8, i32) #0
declare i32 @dx.op.coverage.i32(i32) #0
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1) #1
declare %dx.types.Dimensions @dx.op.getDimensions(i32, %dx.types.Handle, i32) #1
declare %dx.types.CBufRet.f32 @dx.op.cbufferLoadLegacy.f32(i32, %dx.types.Handle, i32) #1
declare %dx.types.ResRet.f32 @dx.op.textureLoad.f32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i32) #1
declare void @dx.op.textureStore.f32(i32, %dx.types.Handle, i32, i32, i32, float, float, float, float, i8) #2
declare %dx.types.ResRet.i32 @dx.op.rawBufferLoad.i32(i32, %dx.types.Handle, i32, i32, i8, i32) #1
declare i32 @dx.op.bufferUpdateCounter(i32, %dx.types.Handle, i8) #2
declare void @dx.op.rawBufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8, i32) #2
declare %dx.types.ResRet.i32 @dx.op.bufferLoad.i32(i32, %dx.types.Handle, i32, i32) #1
declare void @dx.op.bufferStore.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32, i32, i8) #2
declare i32 @dx.op.atomicBinOp.i32(i32, %dx.types.Handle, i32, i32, i32, i32, i32) #2
declare %dx.types.ResRet.f32 @dx.op.sampleBias.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #1
declare i1 @dx.op.checkAccessFullyMapped.i32(i32, i32) #1
declare %dx.types.ResRet.f32 @dx.op.sampleCmp.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32, float, float) #1
declare %dx.types.ResRet.f32 @dx.op.textureGather.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, float, i32, i32, i32) #1
declare float @dx.op.calculateLOD.f32(i32, %dx.types.Handle, %dx.types.Handle, float, float, float, i1) #1
declare float @dx.op.evalCentroid.f32(i32, i32, i32, i8) #0
declare float @dx.op.unary.f32(i32, float) #0
declare void @dx.op.storeOutput.f32(i32, i32, i32, i8, float) #2
attributes #0 = { nounwind readnone }
attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }
!dx.version = !{!1}
!dx.valver = !{!2}
!dx.shaderModel = !{!3}
!dx.resources = !{!4}
!dx.typeAnnotations = !{!20, !29}
!dx.entryPoints = !{!34}
!1 = !{i32 1, i32 5}
!2 = !{i32 1, i32 9}
!3 = !{!"ps", i32 6, i32 5}
!4 = !{!5, !9, !15, !17}
!5 = !{!6, !8}
!6 = !{i32 0, %"class.Texture2D<float>"* undef, !"t", i32 0, i32 0, i32 1, i32 2, i32 0, !7}
!7 = !{i32 0, i32 9}
!8 = !{i32 1, %"class.Texture2DMS<float, 0>"* undef, !"m", i32 0, i32 1, i32 1, i32 3, i32 0, !7}
!9 = !{!10, !11, !13}
!10 = !{i32 0, %"class.RWTexture2D<float>"* undef, !"w", i32 0, i32 0, i32 1, i32 2, i1 false, i1 false, i1 false, !7}
!11 = !{i32 1, %"class.RWStructuredBuffer<unsigned int>"* undef, !"b", i32 0, i32 1, i32 1, i32 12, i1 false, i1 true, i1 false, !12}
!12 = !{i32 1, i32 4}
!13 = !{i32 2, %"class.RWBuffer<unsigned int>"* undef, !"y", i32 0, i32 2, i32 1, i32 10, i1 false, i1 false, i1 false, !14}
!14 = !{i32 0, i32 5}
!15 = !{!16}
!16 = !{i32 0, %C* undef, !"C", i32 0, i32 0, i32 1, i32 36, null}
!17 = !{!18, !19}
!18 = !{i32 0, %struct.SamplerState* undef, !"s", i32 0, i32 0, i32 1, i32 0, null}
!19 = !{i32 1, %struct.SamplerComparisonState* undef, !"c", i32 0, i32 1, i32 1, i32 1, null}
!20 = !{i32 0, %"class.RWStructuredBuffer<unsigned int>" undef, !21, %C undef, !26}
!21 = !{i32 4, !22, !23}
!22 = !{i32 6, !"h", i32 3, i32 0, i32 7, i32 5}
!23 = !{i32 0, !24}
!24 = !{!25}
!25 = !{i32 0, i32 undef}
!26 = !{i32 36, !27, !28}
!27 = !{i32 6, !"k", i32 3, i32 0, i32 7, i32 9, i32 9, i1 true}
!28 = !{i32 6, !"a", i32 3, i32 16, i32 7, i32 9}
!29 = !{i32 1, void ()* @main, !30}
!30 = !{!31}
!31 = !{i32 0, !32, !32}
!32 = !{}
!34 = !{void ()* @main, !"main", !35, !4, !45}
!35 = !{!36, !42, null}
!36 = !{!37, !40, !41}
!37 = !{i32 0, !"U", i8 9, i8 0, !38, i8 2, i32 1, i8 1, i32 0, i8 0, !39}
!38 = !{i32 0}
!39 = !{i32 3, i32 1}
!40 = !{i32 1, !"N", i8 5, i8 0, !38, i8 1, i32 1, i8 1, i32 1, i8 0, !39}
!41 = !{i32 2, !"SV_Position", i8 9, i8 3, !38, i8 4, i32 1, i8 4, i32 2, i8 0, null}
!42 = !{!43, !44}
!43 = !{i32 0, !"SV_Target", i8 9, i8 16, !38, i8 0, i32 1, i8 1, i32 0, i8 0, !39}
!44 = !{i32 1, !"SV_Depth", i8 9, i8 17, !38, i8 0, i32 1, i8 1, i32 -1, i8 -1, !39}
!45 = !{i32 0, i64 4112}
!46 = distinct !{!46, !"dx.controlflow.hints", i32 1}
