// RUN: %hlslc -T ps_6_2 -E main -enable-16bit-types %s | FileCheck %s

// Native halves pack two to a word, but a matrix of them is sized as if it held floats.

cbuffer Frame {
  // CHECK: scale; {{.*}}Offset: 0
  half scale;
  // CHECK: tint; {{.*}}Offset: 2
  half3 tint;
  // CHECK: rotation; {{.*}}Offset: 16
  half2x2 rotation;
  // CHECK: last; {{.*}}Offset: 40
  half last;
};

half main() : SV_Target { return last; }
