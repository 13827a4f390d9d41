// A free function hides static methods, a qualifier matches whole names, and whatever is chosen is checked for recursion.
// RUN: %hlslc -T hs_6_0 -D NAME='"factors"' %s | FileCheck %s --check-prefix FREE
// FREE: storePatchConstant{{.*}}float 5.0
// RUN: %hlslc -T hs_6_0 -D NAME='"Near::picked"' %s | FileCheck %s --check-prefix QUALIFIED
// QUALIFIED: storePatchConstant{{.*}}float 7.0
// RUN: not %hlslc -T hs_6_0 -D NAME='"Near::endless"' %s 2>&1 | FileCheck %s --check-prefix ENDLESS
// RUN: not %hlslc -T hs_6_0 -D NAME='"endlessMember"' %s 2>&1 | FileCheck %s --check-prefix ENDLESS
// ENDLESS: recursive functions are not allowed: 'halve'
struct Factors { float edges[2] : SV_TessFactor; };
float detail;
float halve(float x) { return x > 1 ? halve(x / 2) : x; }

Factors factors() { return (Factors)5; }
struct Shape {
    static Factors factors() { return (Factors)halve(detail); }
    static Factors endlessMember() { return (Factors)halve(detail); }
};
namespace Near {
    Factors picked() { return (Factors)7; }
    Factors endless() { return (Factors)halve(detail); }
}
namespace NotNear { Factors picked() { return (Factors)8; } }

[domain("isoline")] [partitioning("integer")] [outputtopology("line")] [outputcontrolpoints(2)]
[patchconstantfunc(NAME)]
float4 main() : SV_Position { return 0; }
