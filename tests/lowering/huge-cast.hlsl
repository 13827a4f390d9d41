// RUN: not %hlslc -T ps_6_0 %s 2>&1 | FileCheck %s

// A cast reads all of its operand, so the operand's size is limited even in a constant buffer.
cbuffer Table { int4 rows[0x7fffffff]; };

int main(int index : INDEX) : SV_Target {
    // CHECK: huge-cast.hlsl:[[@LINE+1]]:{{.*}}[value-too-large]
    int first[64] = (int[64])rows;
    return first[index];
}
