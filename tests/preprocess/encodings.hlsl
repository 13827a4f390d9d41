// Headers in UTF-16, and in a legacy code page with CR line ends, reached by Windows spellings of their paths.
// RUN: %hlslc -T ps_6_0 -I %S/Inputs %s | FileCheck %s
// CHECK: @dx.op.storeOutput.i32(i32 5, i32 0, i32 0, i8 0, i32 24)

#include <utf16.hlsli>
#include "Inputs/legacy.hlsli"
#include "inputs\LIB\scale.hlsli"

int main() : SV_Target { return SCALE(WIDE) + LEGACY + fromHeader; }
