// RUN: %hlslc -T lib_6_3 -exports "A,B=Pixel" %s | FileCheck %s --check-prefix=SHADER --implicit-check-not=define
// RUN: %hlslc -T lib_6_3 -exports "A,B=Pixel" -fcgl %s | FileCheck %s --check-prefix=HIGH
// RUN: %hlslc -T lib_6_3 -exports 'Whole=\01?Half@@YAMH@Z;Half' %s \
// RUN:   | FileCheck %s --check-prefix=OVERLOAD --implicit-check-not=define
// RUN: %hlslc -T lib_6_3 -exports Area %s | FileCheck %s --check-prefix=METHOD --implicit-check-not=define

// A graphics shader is also offered as a function.
// SHADER: define void @A()
// SHADER: define void @B()
// SHADER: define float @"\01?A@@YAMM@Z"(float %depth)
// SHADER: define float @"\01?B@@YAMM@Z"(float %depth)
// HIGH-DAG: define float @A(float
// HIGH-DAG: define float @B(float
[shader("pixel")] float Pixel(float depth : DEPTH) : SV_Target { return depth; }

// RUN: %hlslc -T lib_6_3 -fcgl %s | FileCheck %s --check-prefix=CALLED
// CALLED: call float @"\01?Pixel@@YAMM@Z"
export float Caller() { return Pixel(1); }

// OVERLOAD: define float @"\01?Whole@@YAMH@Z"
float Half(int value) { return value / 2; }
// OVERLOAD: define float @"\01?Half@@YAMM@Z"
float Half(float value) { return value / 2; }

struct Square { float side; float Area(); };
// METHOD: define float @"\01?Area@Square@@QAAMXZ"
float Square::Area() { return side * side; }
