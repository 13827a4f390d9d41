// RUN: %hlslc -T cs_6_6 %s -Fo %t.dxil -Fc %t.ll && %hlslc -dumpbin %t.dxil > %t.read.ll && cmp %t.ll %t.read.ll
// RUN: FileCheck %s --input-file %t.ll

// CHECK:      ; Compute Shader
// CHECK-NEXT: ; NumThreads=(8,4,1)
// CHECK:      ; EntryFunctionName: main
// CHECK:      ; cbuffer Constants
// CHECK:      ;       row_major float2x3 matrices[2];               ; Offset:    0
// CHECK-NEXT: ;       uint count;                                   ; Offset:   60
// CHECK:      ;   } Constants;                                      ; Offset:    0 Size:    64
// CHECK:      ; Resource bind info for items
// CHECK:      ;       double weight;                                ; Offset:    8
// CHECK:      ; Constants                         cbuffer      NA          NA     CB0     cb1,space2     1
// CHECK-NEXT: ; items                                 UAV  struct     r/w+cnt      U0             u0     1
// CHECK:      ; AnnotateHandle(res,props)  resource: RWStructuredBuffer<stride=16, counter>
// CHECK:      ; BufferUpdateCounter(uav,inc)

cbuffer Constants : register(b1, space2) { row_major float2x3 matrices[2]; uint count; };
struct Item { uint id; double weight; };
RWStructuredBuffer<Item> items;

[numthreads(8, 4, 1)]
void main() { items[items.IncrementCounter()].id = count; }
