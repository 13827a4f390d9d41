// What a library tells the runtime is compared, and so are root signatures on their own.
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DHIT=near -Fo %t.a
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DHIT=near -Od -Fo %t.b
// RUN: %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=AGREE
// RUN: %hlslc -T lib_6_8 %s -DN=1 -DHIT=far -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=GROUP
// RUN: %hlslc -T lib_6_8 %s -DN=2 -DHIT=near -Fo %t.b
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=SIZES
// RUN: %hlslc -T rootsig_1_1 -E ONE %s -Fo %t.a
// RUN: %hlslc -T rootsig_1_1 -E OTHER %s -Fo %t.b
// RUN: %hlslc --compare %t.a %t.a | FileCheck %s --check-prefix=AGREE
// RUN: not %hlslc --compare %t.a %t.b | FileCheck %s --check-prefix=ROOT

// AGREE: inconclusive
// ROOT: the root signatures differ
#define ONE "CBV(b0)"
#define OTHER "CBV(b1)"

// GROUP: group is {{.*}}'far'{{.*}}, not {{.*}}'near'
#define QUOTE(name) #name
#define NAME(name) QUOTE(name)
TriangleHitGroup group = { "", NAME(HIT) };

// SIZES-DAG: PayloadSize is 8, not 4
struct [raypayload] Payload { float values[N] : write(miss) : read(caller); };
[shader("miss")] void miss(inout Payload payload) { payload = (Payload)0; }

// SIZES-DAG: node.Node is
[Shader("node")] [NodeLaunch("broadcasting")] [NodeDispatchGrid(N, 1, 1)] [numthreads(1, 1, 1)] void node() {}
