// Outputs depend on inputs through values, branches, loops and memory.
// RUN: %hlslc -T vs_6_1 %s | FileCheck %s

// CHECK:      View Instancing
// CHECK:      UsesViewID: true
// CHECK:      ; ROWS                     0                             x
// CHECK:      Number of inputs: 13, outputs: 5
// CHECK-NEXT: Outputs dependent on ViewId: { 1 }
// CHECK-NEXT: Inputs contributing to computation of Outputs:
// CHECK-NEXT:   output 0 depends on inputs: { 0 }
// CHECK-NEXT:   output 1 depends on inputs: { 1 }
// CHECK-NEXT:   output 2 depends on inputs: { 2, 4 }
// CHECK-NEXT:   output 3 depends on inputs: { 0, 3, 5 }
// CHECK-NEXT:   output 4 depends on inputs: { 6, 8, 12 }

void main(float4 v : V, uint3 n : N, float rows[2] : ROWS, uint view : SV_ViewID, out float4 o : O, out float p : P) {
    o.x = v.x;
    o.y = 1;
    [branch] if (v.y > view) o.y = 2;
    o.z = 0;
    for (uint i = 0; i < n.x; i++) o.z = o.z * v.z + 1;
    float memory[3] = { v.x, v.w, 0 };
    o.w = memory[n.y];
    p = rows[n.z];
}
