// The attributes of a declaration that follows the definition do not count.
// RUN: %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
// CHECK-DAG: NumThreads=(2,1,1)
// CHECK-DAG: [[@LINE+3]]:{{[0-9]+}}: warning: this attribute is ignored, as it comes after the function's definition
[numthreads(8, 1, 1)] void main();
[numthreads(2, 1, 1)] void main() {}
[numthreads(4, 1, 1)] void main();
