// RUN: %hlslc -T ps_6_5 -E main -fcgl %s | FileCheck %s

enum Mode : uint { Off, On };
struct Base { float2 origin; };

// CHECK: %struct.Derived = type { %struct.Base, i32, float, %class.matrix.int.2.3 }
// CHECK-DAG: !{i32 6, !"Base", i32 3, i32 0}
// CHECK-DAG: !{i32 6, !"mode", i32 3, i32 8, i32 7, i32 5}
// CHECK-DAG: !{i32 6, !"level", i32 3, i32 12, i32 4, !"LEVEL", i32 7, i32 14}
// CHECK-DAG: !{i32 6, !"grid", i32 2, [[SHAPE:![0-9]+]], i32 3, i32 16, i32 7, i32 4}
// CHECK-DAG: [[SHAPE]] = !{i32 2, i32 3, i32 1}
struct Derived : Base {
    Mode mode;
    unorm float level : LEVEL;
    row_major int2x3 grid;
};

// A buffer has the annotation of its template argument.
// CHECK-DAG: !{i32 0, %struct.Derived undef}
StructuredBuffer<Derived> items;

float main() : SV_Target { return items[0].level; }
