// No name is missed that the namespace would have had.
// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

namespace sky {
float first() { return 1; }}
float second() { return first(); }
float third() { return first(); }
// CHECK: [[@LINE+1]]:1: error: extraneous closing brace
}

float all() { return sky::second(); }
