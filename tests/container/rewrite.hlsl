// RUN: %hlslc -T ps_6_0 %s -Fo %t.dxil -Frs %t.rs -Fsh %t.hash -setprivate %s

// RUN: %hlslc --rewrite %t.dxil --rename-resources my_ -Fo %t.renamed -getprivate %t.private && cmp %s %t.private
// RUN: %hlslc --validate %t.renamed && %hlslc -dumpbin %t.renamed | FileCheck %s --check-prefix=RENAMED
// RENAMED: ; my_colors                         texture     f32         buf      T0             t1     1

// RUN: %hlslc --rewrite %t.dxil -Qstrip_reflect -Qstrip_priv -Qstrip_debug -Qstrip_rootsignature -Fo %t.bare
// RUN: %hlslc -dumpbin %t.bare | FileCheck %s --check-prefix=BARE --implicit-check-not=colors
// BARE: texture     f32         buf      T0
// RUN: not %hlslc -dumpbin %t.bare -getprivate %t.none 2>&1 | FileCheck %s --check-prefix=PRIVATE
// PRIVATE: error: the container has no PRIV part
// RUN: not %hlslc -dumpbin %t.bare -Frs %t.none 2>&1 | FileCheck %s --check-prefix=ROOT
// ROOT: error: the container has no RTS0 part

// RUN: %hlslc -dumpbin %t.bare -setrootsignature %t.rs -Fo %t.attached && %hlslc --validate %t.attached
// RUN: %hlslc -dumpbin %t.attached -extractrootsignature -Fo %t.extracted && cmp %t.rs %t.extracted
// RUN: %hlslc -dumpbin %t.dxil -Fsh %t.read.hash && cmp %t.hash %t.read.hash

// RUN: %hlslc -dumpbin %t.bare -verifyrootsignature %t.rs | FileCheck %s --check-prefix=VERIFIED
// VERIFIED: root signature verification succeeded.
// RUN: %hlslc -T rootsig_1_1 -E OTHER %s -Fo %t.other
// RUN: not %hlslc -dumpbin %t.dxil -verifyrootsignature %t.other 2>&1 | FileCheck %s --check-prefix=UNBOUND
// RUN: not %hlslc -T ps_6_0 %s -setrootsignature %t.other -Fo %t.none 2>&1 | FileCheck %s --check-prefix=UNBOUND
// UNBOUND: .other: error:

#define OTHER "DescriptorTable(SRV(t0))"

Buffer<float4> colors : register(t1);

[RootSignature("DescriptorTable(SRV(t1))")]
float4 main() : SV_Target { return colors[0]; }
