// RUN: %hlslc -T ps_6_0 -E main -fcgl %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E plain -fcgl -Gfp %s | FileCheck %s --check-prefix=PREFER
// RUN: %hlslc -T ps_6_0 -E plain -fcgl -Gfa -all-resources-bound %s | FileCheck %s --check-prefix=AVOID

float main(int i : I) : SV_Target {
    // CHECK: br i1 {{.*}}, !dx.controlflow.hints [[BRANCH:![0-9]+]]
    [branch] if (i > 0) i = 1;
    // CHECK: br i1 {{.*}}, !dx.controlflow.hints [[FLATTEN:![0-9]+]]
    [flatten] if (i > 1) i = 2;
    // CHECK: ]{{.*}}, !dx.controlflow.hints [[CASES:![0-9]+]]
    [forcecase] switch (i) { case 1: i = 3; break; }
    // CHECK: !llvm.loop
    [loop] while (i < 9) i += 2;
    // CHECK: !llvm.loop
    [unroll(3)] while (i < 20) i += 3;
    return i;
}

// CHECK-DAG: [[BRANCH]] = distinct !{[[BRANCH]], !"dx.controlflow.hints", i32 1}
// CHECK-DAG: [[FLATTEN]] = distinct !{[[FLATTEN]], !"dx.controlflow.hints", i32 2}
// CHECK-DAG: [[CASES]] = distinct !{[[CASES]], !"dx.controlflow.hints", i32 5}
// CHECK-DAG: !{!"llvm.loop.unroll.disable"}
// CHECK-DAG: !{!"llvm.loop.unroll.count", i32 3}

// PREFER: !"dx.controlflow.hints", i32 1}
// AVOID: !"dx.controlflow.hints", i32 2}
float plain(int i : I) : SV_Target {
    if (i > 0) i = 1;
    return i;
}
