// The mark of a non-uniform index crosses a call that stays.
// RUN: %hlslc -T ps_6_0 -E result %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E global %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E carried %s | FileCheck %s

// CHECK: @dx.op.createHandle(i32 57, i8 0, i32 0, i32 %{{[0-9a-z]+}}, i1 true)

Buffer<float> tables[4];
static uint current;

[noinline] uint marked(uint i) { return NonUniformResourceIndex(i % 4); }
[noinline] float readCurrent() { return tables[current][0]; }
[noinline] float read(uint i) { return tables[i][0]; }

float result(uint i : I) : SV_Target { return tables[marked(i)][0]; }

float global(uint i : I) : SV_Target {
    current = NonUniformResourceIndex(i);
    return readCurrent();
}

float carried(uint count : I) : SV_Target {
    float sum = 0;
    for (uint i = 0; i < count; i = NonUniformResourceIndex(i + count / 2))
        sum += read(i);
    return sum;
}
