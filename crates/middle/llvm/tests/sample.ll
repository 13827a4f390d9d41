target triple = "dxil-ms-dx"

%struct.Record = type { half, [2 x i32] }

@"\01?shared" = addrspace(3) global [2 x i32] [i32 1, i32 1]

define internal void @arithmetic(float %"x y", i32) #0 {
  %2 = fadd fast float %"x y", 0x3FB99999A0000000
  %3 = mul nsw i32 %0, -2
  %4 = fcmp olt float %2, %"x y"
  %5 = select i1 %4, i32 %3, i32 %0
  %6 = sext i32 %5 to i64
  %7 = insertelement <2 x float> undef, float %2, i32 1
  %8 = shufflevector <2 x float> %7, <2 x float> undef, <3 x i32> <i32 1, i32 1, i32 0>
  %9 = extractelement <3 x float> %8, i32 %0
  ret void
}

define void @memory() {
  %1 = alloca %struct.Record, align 4
  %2 = cmpxchg i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @"\01?shared", i32 0, i32 1), i32 0, i32 1 seq_cst seq_cst
  %3 = extractvalue { i32, i1 } %2, 0
  %4 = getelementptr inbounds %struct.Record, %struct.Record* %1, i32 0, i32 1, i32 %3
  store i32 %3, i32* %4, align 4
  %5 = load i32, i32* %4
  %6 = atomicrmw umax i32 addrspace(3)* getelementptr inbounds ([2 x i32], [2 x i32] addrspace(3)* @"\01?shared", i32 0, i32 1), i32 %5 seq_cst
  ret void
}

define void @looping() {
  br label %again

again:                                            ; preds = %again, %0
  %i = phi i32 [ 0, %0 ], [ %i1, %again ]
  %i1 = call i32 @step(i32 %i)
  switch i32 %i1, label %again [
    i32 1, label %1
  ], !llvm.loop !1

; <label>:1                                       ; preds = %again
  ret void
}

; Function Attrs: nounwind readnone
declare i32 @step(i32) #1

attributes #0 = { "mode"="ftz" }
attributes #1 = { nounwind readnone }

!entries = !{!0}

!0 = !{void (float, i32)* @arithmetic, null, i64 -9223372036854775808}
!1 = distinct !{!1, !"hint"}
