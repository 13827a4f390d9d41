// Command lines as MSBuild, ShaderMake and Make write them.
// RUN: %hlslc /nologo /Tps_6_0 /Emain /DVALUE=2 "-HV 2021" /O3 /Od %s /Fo%t.slashes
// RUN: %hlslc -T ps_6_0 -D VALUE=2 -Od %s -Fo %t.dashes
// RUN: cmp %t.slashes %t.dashes

// RUN: %hlslc -T ps_6_0 -D VALUE=2 -H %s -Fo %t.dxil 2>&1 | FileCheck %s --check-prefix=INCLUDES
// INCLUDES: ; Opening file [{{.*}}scale.hlsli]

// RUN: not %hlslc -T ps_6_0 %s -Fe %t.errors
// RUN: FileCheck %s --input-file %t.errors --check-prefix=ERRORS
// ERRORS: error: use of undeclared identifier 'VALUE'

// RUN: %hlslc -M -MT "my shader.dxil" -MP %s | FileCheck %s --check-prefix=RULE
// RULE: my\ shader.dxil: {{.*}}build-tools.hlsl \
// RULE-NEXT: scale.hlsli
// RULE: scale.hlsli:

// RUN: %hlslc -T ps_6_0 -D VALUE=2 %s -Fh %t.h -MD -MF %t.d
// RUN: FileCheck %s --input-file %t.d --check-prefix=HEADER-RULE
// HEADER-RULE: .h: {{.*}}build-tools.hlsl

#include "Inputs/scale.hlsli"

float main() : SV_Target { return VALUE * scale; }
