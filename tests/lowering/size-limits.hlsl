// RUN: not %hlslc -T ps_6_0 -E main %s 2>&1 | FileCheck %s
// RUN: %hlslc -T ps_6_0 -E external %s | FileCheck %s --check-prefix=EXTERNAL

float main(uint i : INDEX) : SV_Target {
  // CHECK: size-limits.hlsl:[[@LINE+1]]:{{[0-9]+}}: error: this value exceeds the limit
  float values[1000000000] = (float[1000000000])i;
  return values[i];
}

// A range of descriptors is never held as a value.
// EXTERNAL: createHandle
Buffer<float> many[5000000];
float external(uint i : INDEX) : SV_Target { return many[i][0]; }
