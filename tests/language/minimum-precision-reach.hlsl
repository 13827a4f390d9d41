// RUN: %hlslc -T ps_6_2 -enable-16bit-types -no-warnings %s | FileCheck %s
// RUN: %hlslc -T ps_6_2 -spirv %s | FileCheck %s --check-prefix=WIDE

// Minimum precision gets its meaning in all code that can run, however that is reached.

// CHECK-DAG: fmul fast half %{{.*}}, 0xH4200
// CHECK-DAG: fmul fast half %{{.*}}, 0xH4500
// CHECK-DAG: fmul fast half %{{.*}}, 0xH4700
// CHECK-DAG: fmul fast half %{{.*}}, 0xH4880
// WIDE-NOT: OpTypeFloat 16
// WIDE-DAG: OpConstant %{{.*}} 3{{$}}
// WIDE-DAG: OpConstant %{{.*}} 5{{$}}
// WIDE-DAG: OpConstant %{{.*}} 7{{$}}
// WIDE-DAG: OpConstant %{{.*}} 9{{$}}

float seed;

min16float byGlobal() { return (min16float)seed * 3; }
min16float byStaticLocal() { return (min16float)seed * 5; }
min16float byDefault() { return (min16float)seed * 7; }
min16float pass(min16float value = byDefault()) { return value; }
struct Table { min16float operator[](float at) { return (min16float)at * 9; } };

static min16float first = byGlobal();

float4 main() : SV_Target {
    static min16float second = byStaticLocal();
    Table table;
    return float4(first, second, pass(), table[seed]);
}
