// RUN: not %hlslc -T ps_6_6 %s 2>&1 | FileCheck %s

// CHECK: :[[@LINE+1]]:8: error: unexpected character U+00A0 (no-break space)
#define TAPS 4

// CHECK: :[[@LINE+1]]:10: error: unexpected character U+201C (left curly double quote)
#include “common.hlsli”
