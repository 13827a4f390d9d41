// RUN: %hlslc -T ps_6_2 -enable-16bit-types %s | FileCheck %s

// Minimum precision means 16 bits here, but in a struct such a field still starts on a word.

struct Mixed {
  half first;
  // CHECK: second; {{.*}}Offset: 4
  min16float second;
  // CHECK: third; {{.*}}Offset: 6
  half third;
  half fourth;
  // CHECK: straddling; {{.*}}Offset: 16
  min16float3 straddling;
};

cbuffer Frame {
  Mixed mixed;
  // CHECK: loose; {{.*}}Offset: 22
  min16float loose;
};

half main() : SV_Target { return mixed.second + loose; }
