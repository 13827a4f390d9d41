// RUN: not %hlslc -T ps_6_0 -E missing %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not %hlslc -T ps_6_0 -E misplaced %s 2>&1 | FileCheck %s --check-prefix=MISPLACED
// RUN: not %hlslc -T ps_6_0 -E wide %s 2>&1 | FileCheck %s --check-prefix=WIDE
// RUN: not %hlslc -T ps_6_0 -E large %s 2>&1 | FileCheck %s --check-prefix=LARGE
// RUN: not %hlslc -T ps_6_0 -E open %s 2>&1 | FileCheck %s --check-prefix=OPEN
// RUN: not %hlslc -T cs_6_0 -E unsized %s 2>&1 | FileCheck %s --check-prefix=UNSIZED
// RUN: not %hlslc -T ps_6_0 -E absent %s 2>&1 | FileCheck %s --check-prefix=ABSENT

// MISSING: :[[@LINE+1]]:{{.*}}error{{.*}}'value' needs a semantic
float missing(float value) : SV_Target { return value; }

// MISPLACED: :[[@LINE+1]]:{{.*}}error{{.*}}invalid semantic 'SV_GroupIndex'
float misplaced(uint value : SV_GroupIndex) : SV_Target { return value; }

// WIDE: :[[@LINE+1]]:{{.*}}error{{.*}}64-bit
float wide(uint64_t value : VALUE) : SV_Target { return value; }

// LARGE: :[[@LINE+1]]:{{.*}}error{{.*}}signature
float4 large(float4 values[33] : VALUE) : SV_Target { return values[0]; }

// OPEN: :[[@LINE+1]]:{{.*}}error{{.*}}needs a size
float open(float values[] : VALUE) : SV_Target { return values[1]; }

// UNSIZED: :[[@LINE+1]]:{{.*}}error{{.*}}'numthreads'
void unsized() {}

// ABSENT: error{{.*}}missing entry point definition
