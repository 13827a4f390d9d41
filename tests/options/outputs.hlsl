// One run writes every output, and a failed run leaves them alone.
// RUN: %hlslc @%S/Inputs/flags.rsp %s -Fo %t.dxil -Fc %t.txt -Fh %t.h -Vn shader -MF %t.d
// RUN: FileCheck %s --input-file %t.txt --check-prefix=LISTING
// RUN: FileCheck %s --input-file %t.h --check-prefix=HEADER
// RUN: FileCheck %s --input-file %t.d --check-prefix=RULE
// RUN: cat %t.dxil > %t.before
// RUN: not %hlslc -T ps_6_0 %s -Fo %t.dxil
// RUN: not %hlslc -T ps_6_0 -D VALUE=5 %s -Fo %t.dxil -Fc %t.missing/listing.txt
// RUN: cmp %t.before %t.dxil

// LISTING: float 3.000000e+00
// HEADER: const unsigned char shader[] = {
// HEADER-NEXT: 0x44, 0x58, 0x42, 0x43,
// RULE: .dxil: {{.*}}outputs.hlsl \
// RULE-NEXT: scale.hlsli

#include "Inputs/scale.hlsli"

float main() : SV_Target { return VALUE * scale; }
