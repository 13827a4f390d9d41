// RUN: %hlslc -T lib_6_6 %s -Fo %t.main
// RUN: %hlslc -T lib_6_6 -DFIRST %s -Fo %t.1 && %hlslc -T lib_6_6 -DFIRST %s -Fo %t.2
// RUN: %hlslc -T lib_6_6 -DOVERLOAD %s -Fo %t.int && %hlslc -T lib_6_6 -DRECURSIVE %s -Fo %t.back
// RUN: %hlslc -T lib_6_6 -DFIRST -DWIDER %s -Fo %t.wide && %hlslc -T ps_6_6 -DFIRST -DWHOLE %s -Fo %t.shader

// RUN: not %hlslc -link %t.main -T ps_6_6 2>&1 | FileCheck %s --check-prefix UNRESOLVED
// UNRESOLVED: error: '{{.*}}.main' uses 'shade', which no library defines
// UNRESOLVED: error: '{{.*}}.main' uses 'gain', which no library defines

// RUN: not %hlslc -link "%t.main;%t.int" -T ps_6_6 2>&1 | FileCheck %s --check-prefix OVERLOAD
// OVERLOAD: uses 'gain', which no library defines; the one in '{{.*}}.int' has other parameters or another result

// RUN: not %hlslc -link "%t.main;%t.1;%t.2" -T ps_6_6 2>&1 | FileCheck %s --check-prefix TWICE
// TWICE: error: the function '{{shade|gain}}' is defined in both '{{.*}}.1' and '{{.*}}.2' [duplicate-symbol]

// RUN: not %hlslc -link "%t.main;%t.wide" -T ps_6_6 2>&1 | FileCheck %s --check-prefix WIDER
// WIDER: disagree on the parameters of the function 'shade' [type-conflict]

// RUN: not %hlslc -link "%t.main;%t.back" -T ps_6_6 2>&1 | FileCheck %s --check-prefix RECURSIVE
// RECURSIVE: error: '{{gain|twice}}' is recursive

// RUN: not %hlslc -link "%t.main;%t.1" -T vs_6_6 2>&1 | FileCheck %s --check-prefix STAGE
// STAGE: error: the entry point 'main' is a pixel shader, not a vertex shader
// RUN: not %hlslc -link "%t.main;%t.1" -T ps_6_6 -E twice 2>&1 | FileCheck %s --check-prefix PLAIN
// PLAIN: error: the entry point 'twice' needs the attribute [shader("pixel")]
// RUN: not %hlslc -link "%t.main;%t.1" -T ps_6_6 -E other 2>&1 | FileCheck %s --check-prefix ABSENT
// ABSENT: error: the entry point 'other' is not defined in any library

// RUN: not %hlslc -link "%t.shader;%s" -T ps_6_6 2>&1 | FileCheck %s --check-prefix INPUTS
// INPUTS: error: '{{.*}}.shader' is not a library: it was compiled for ps_6_6
// INPUTS: error: cannot read the library '{{.*}}symbols.hlsl': at byte 0: not a DXIL container

#ifdef WIDER
struct Surface { float albedo, roughness; };
#else
struct Surface { float albedo; };
#endif
float shade(Surface surface);
float gain(float x);
float twice(float x);

#if defined(FIRST)
export float shade(Surface surface) { return surface.albedo; }
export float gain(float x) { return x; }
#elif defined(OVERLOAD)
export float gain(int x) { return x; }
#elif defined(RECURSIVE)
export float shade(Surface surface) { return 0; }
export float gain(float x) { return twice(x); }
#else
#define WHOLE
#endif

#ifdef WHOLE
export float twice(float x) { return gain(x) * 2; }
[shader("pixel")] float main(Surface surface : S) : SV_Target { return twice(shade(surface)); }
#endif
