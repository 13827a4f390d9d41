// RUN: not %hlslc -T ps_6_6 -Zi -Zs %s 2>&1 | FileCheck %s --check-prefix=BOTH
// BOTH: error: -Zi and -Zs cannot be used together

// RUN: not %hlslc -T ps_6_6 -Zs -Qembed_debug %s 2>&1 | FileCheck %s --check-prefix=EMBED
// EMBED: error: -Qembed_debug needs -Zi

// RUN: not %hlslc -T ps_6_6 -Fd %t.pdb %s 2>&1 | FileCheck %s --check-prefix=NO-PDB
// NO-PDB: error: -Fd needs -Zi or -Zs

// RUN: not %hlslc -T ps_6_6 -Zi -fcgl -Fd %t.pdb %s 2>&1 | FileCheck %s --check-prefix=HIGH
// HIGH: error: there is no PDB to write

// RUN: %hlslc -T ps_6_6 -Zs -Zss %s | FileCheck %s --check-prefix=SOURCE-HASH
// SOURCE-HASH: ; shader hash: {{[0-9a-f]+}} (includes source)

void main() {}
