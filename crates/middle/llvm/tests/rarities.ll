
%0 = type <{ i8, <2 x half> }>
%"class.A<int>" = type opaque

$wide = comdat any

$shared = comdat any

@0 = private unnamed_addr constant %0 <{ i8 -1, <2 x half> <half 0xH3C00, half undef> }>, section "data", align 16
@nan = internal global [2 x float] [float 0xFFF4000000000000, float 0x36A0000000000000]
@wide = global i128 -5, comdat
@address = global i32 add nuw (i32 ptrtoint (i128* @wide to i32), i32 1)
@object = external addrspace(1) global %"class.A<int>"

; Function Attrs: alwaysinline
define linkonce_odr fastcc zeroext i1 @shared(i32* noalias dereferenceable(4) %p, <2 x double> %v) #0 comdat align 2 !note !7 {
entry:
  %0 = alloca float, i32 2, align 8
  %1 = load volatile i32, i32* %p, align 4, !dbg !8
  tail call void @llvm.dbg.value(metadata i32 %1, i64 0, metadata !9, metadata !11), !dbg !8
  %2 = fcmp nnan arcp ult <2 x double> %v, zeroinitializer
  %3 = insertvalue { [2 x i32] } undef, i32 %1, 0, 1
  %4 = extractvalue { [2 x i32] } %3, 0, 1
  %5 = cmpxchg weak volatile i32* %p, i32 %4, i32 0 singlethread acq_rel monotonic
  fence acquire
  %6 = call fastcc zeroext i1 @shared(i32* nonnull %p, <2 x double> undef) #1
  br i1 %6, label %"the end", label %7

; <label>:7                                       ; preds = %entry
  unreachable

"the end":                                        ; preds = %entry
  ret i1 icmp eq (i128* @wide, i128* null)
}

declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

declare void @print(i8*, ...)

attributes #0 = { alwaysinline "bare" }
attributes #1 = { nounwind }

!units = !{!0}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: 1, enums: !2, subprograms: !5)
!1 = !DIFile(filename: "a\5C\22b\C3\A9.hlsl", directory: "")
!2 = !{!3, !4}
!3 = !DIEnumerator(name: "Less", value: -3)
!4 = !DISubrange(count: -1, lowerBound: 2)
!5 = !{!6}
!6 = !DISubprogram(name: "shared", scope: !1, isLocal: true, isDefinition: false, flags: DIFlagPublic | DIFlagPrototyped, isOptimized: false, function: i1 (i32*, <2 x double>)* @shared)
!7 = !{}
!8 = !DILocation(line: 3, column: 5, scope: !6)
!9 = !DILocalVariable(tag: DW_TAG_arg_variable, name: "p", arg: 1, scope: !6, type: !10)
!10 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!11 = !DIExpression(DW_OP_bit_piece, 6, 32)
