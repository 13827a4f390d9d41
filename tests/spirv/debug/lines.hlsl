// RUN: %hlslc -T ps_6_0 -spirv -Zi -fspv-target-env=vulkan1.1 %s | FileCheck %s --check-prefixes=FILE,LINES
// RUN: %hlslc -T ps_6_0 -spirv -fspv-debug=file %s | FileCheck %s --check-prefixes=FILE,NAME --implicit-check-not=OpLine

// FILE: [[FILE:%[0-9]+]] = OpString "{{.*}}lines.hlsl"
// NAME: OpSource HLSL 600 [[FILE]]{{$}}
// LINES: OpSource HLSL 600 [[FILE]] "// RUN
// LINES: {{^ +}}OpModuleProcessed "dxc-cl-option: {{.*}}-Zi
// LINES: {{^ +}}OpLine [[FILE]] [[@LINE+3]]
// LINES-NEXT: OpFMul
float main(float x : X) : SV_Target {
    return x * 3;
}
