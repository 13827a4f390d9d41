// RUN: not %hlslc -T ps_6_6 --diagnostics-format json %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T ps_6_6 --diagnostics-format=xml %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: unknown diagnostics format 'xml'

float main(float2 both : X) : SV_Target {
    // CHECK: {"code":"conversion","location":{"column":{{[0-9]+}},"file":"{{.*}}","line":[[@LINE+1]]},{{.*}}"severity":"warning"}
    float first = both;
    // CHECK-NEXT: {"code":"undeclared","location":{"column":12,"file":"{{.*}}json-diagnostics.hlsl","line":[[@LINE+1]]},"message":"use of undeclared identifier 'colour'","notes":[],"severity":"error"}
    return colour;
}
