// A string that never closes takes the rest of its line, and hides nothing after that.
// RUN: not %hlslc -T lib_6_6 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: missing terminating " character
static string name = "sky;
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'first'
float after_a_semicolon() { return first; }

// CHECK-DAG: [[@LINE+1]]:{{.*}} error: missing terminating " character
void report() { printf("sky); }
// CHECK-DAG: [[@LINE+1]]:{{.*}} error: use of undeclared identifier 'second'
float after_a_closing_brace() { return second; }
