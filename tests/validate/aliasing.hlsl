// RUN: not %hlslc -T cs_6_7 -res-may-alias -D BUFFER=RWBuffer %s 2>&1 | FileCheck %s --check-prefix=UNSAID
// RUN: %hlslc -T cs_6_7 -res-may-alias -D BUFFER=RWStructuredBuffer %s | FileCheck %s --check-prefix=SAID
// RUN: %hlslc -T cs_6_6 -res-may-alias -D BUFFER=RWBuffer %s | FileCheck %s --check-prefix=OLDER

// UNSAID: error: from shader model 6.7, -res-may-alias needs a shader with some other flag [shader-flags]
// SAID: !{i32 0, i64 16, i32 4,
// OLDER: @dx.op.bufferStore.i32
BUFFER<uint> values;
[numthreads(1, 1, 1)] void main() { values[0] = 1; }
