// `bool(name);` is a cast in the test of a loop, where a declaration would need an initialiser.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 6)

uint main() : SV_Target
{
    uint sum = 0;
    for (uint left = 3; bool(left); --left)
        sum += left;
    return sum;
}
