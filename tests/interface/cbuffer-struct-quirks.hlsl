// RUN: %hlslc -T ps_6_0 -E main %s | FileCheck %s

// Applications rely on DXC's offsets, so its oddities are kept. In a struct, a matrix starts a row if it would with the
// default orientation, and a structured buffer leaves a gap the size of its element.

struct Odd {
  float first;
  // CHECK: oneRow; {{.*}}Offset: 16
  row_major float1x2 oneRow;
  StructuredBuffer<float> buffer;
  // CHECK: last; {{.*}}Offset: 28
  float last;
};

cbuffer Frame { Odd odd; };

float main() : SV_Target { return odd.last; }
