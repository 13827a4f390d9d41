// A bound resource, or a uniform that holds some, can be an `inout` argument if it comes back unchanged.
// RUN: %hlslc -T ps_6_0 -E reading %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -E rebinding %s 2>&1 | FileCheck %s --check-prefix=REBINDING
// RUN: not %hlslc -T ps_6_0 -E changing %s 2>&1 | FileCheck %s --check-prefix=CHANGING

struct Material {
  Buffer<float> table;
  float gain;
};
Material material;
Buffer<float> first, second;
uint count;

float read(inout Material it) { return it.table[0] * it.gain; }
float add_up(inout Material it) {
  float sum = 0;
  for (uint i = 0; i < count; i++) sum += read(it);
  return sum;
}

// CHECK: ; material.table {{.*}} t0
// CHECK: call {{.*}} @dx.op.bufferLoad.f32
// CHECK: fmul
float reading() : SV_Target { return add_up(material); }

// REBINDING: :[[@LINE+1]]:{{.*}} [write-to-constant]
void rebind(inout Buffer<float> it) { it = second; }
float rebinding() : SV_Target { rebind(first); return first[0]; }

// CHANGING: :[[@LINE+1]]:{{.*}} [write-to-constant]
void change(inout Material it) { it.gain = 2; }
float changing() : SV_Target { change(material); return material.gain; }
